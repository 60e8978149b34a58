package websearch

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/backends/native/tools"
	"reins/thread"
)

const (
	mostResults  = 10
	largestReply = 4 << 20
	patience     = 30 * time.Second
	braveAddress = "https://api.search.brave.com"
	bravePath    = "/res/v1/web/search"
)

// Service is a SearXNG or Brave endpoint.
type Service struct {
	// Address is that of a search, without the query.
	Address *url.URL
	Key     string
	brave   bool
}

// New takes an address as users paste it. Errors do not quote it, as it may hold a secret.
func New(setUp backends.SearchSetUp) (Service, error) {
	s, typed, path := Service{brave: setUp.Service == backends.SearchByBrave}, strings.TrimSpace(setUp.URL), "/search"
	if s.brave {
		typed, path = cmp.Or(typed, braveAddress), bravePath
	}
	address, err := url.Parse(typed)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return s, thread.Invalidf("The search service has no usable address.").WithRemedy("Give one that starts with `https://` or `http://`.")
	}
	if address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return s, thread.Invalidf("The address of the search service holds a password or a query.").WithRemedy("Leave that out.")
	}
	s.Address = &url.URL{Scheme: address.Scheme, Host: strings.ToLower(address.Host), Path: strings.TrimSuffix(strings.TrimRight(address.Path, "/"), path) + path}
	return s, nil
}

// Search returns the first results as a list.
func (s Service) Search(ctx context.Context, query string) (string, error) {
	address, header := *s.Address, http.Header{"Accept": {"application/json"}}
	values, list, excerpt := url.Values{"q": {query}, "format": {"json"}}, "results", "content"
	if s.brave {
		header.Set("X-Subscription-Token", s.Key)
		values, list, excerpt = url.Values{"q": {query}, "count": {fmt.Sprint(mostResults)}, "text_decorations": {"false"}}, "web.results", "description"
	}
	address.RawQuery = values.Encode()
	reply, err := tools.Exchange{URL: address.String(), Header: header, Key: s.Key, Largest: largestReply, Patience: patience}.Do(ctx)
	if err != nil {
		return "", err
	}
	body := gjson.ParseBytes(reply.Body)
	if reply.Status != http.StatusOK || !gjson.ValidBytes(reply.Body) || !body.Get(list).IsArray() && body.Get("type").Str != "search" {
		return "", s.refusal(reply.Status, body)
	}
	var sources []llm.Source
	for _, result := range body.Get(list).Array() {
		sources = append(sources, llm.Source{Title: html.UnescapeString(result.Get("title").Str), URL: result.Get("url").Str, Excerpt: html.UnescapeString(result.Get(excerpt).Str)})
	}
	if silent := body.Get("unresponsive_engines.0"); len(sources) == 0 && silent.Exists() {
		return "", thread.Problemf(thread.ProblemModel, "SearXNG found nothing, and its engines fail: %s.", thread.Headline(body.Get("unresponsive_engines").Raw, 300)).WithRemedy("Try again later.")
	}
	return cmp.Or(llm.List(sources, mostResults), "Nothing was found."), nil
}

func (s Service) refusal(status int, body gjson.Result) error {
	name, code := "SearXNG", body.Get("error.code").Str
	if s.brave {
		name = "Brave"
	}
	switch {
	case code == "QUOTA_LIMITED" || status == http.StatusPaymentRequired:
		return thread.Problemf(thread.ProblemModel, "The quota at %s is used up.", name).WithRemedy("Raise it there, or choose another service in Settings, under Tools.")
	case status == http.StatusTooManyRequests && s.brave:
		return thread.Problemf(thread.ProblemModel, "Brave's rate limit is reached.").WithRemedy("Wait a moment before the next search.")
	case status == http.StatusTooManyRequests:
		return thread.Problemf(thread.ProblemModel, "SearXNG's rate limit is reached.").WithRemedy("Wait, or let this machine pass its `limiter`, which turns programs away.")
	case s.brave && (code == "SUBSCRIPTION_TOKEN_INVALID" || status == http.StatusUnauthorized || status == http.StatusForbidden):
		return thread.Problemf(thread.ProblemSignedOut, "Brave does not accept the key.").WithRemedy("Enter a valid one in Settings, under Tools.")
	case status == http.StatusForbidden:
		return thread.Invalidf("This SearXNG does not answer in JSON.").WithRemedy("Add `json` to `search.formats` in its `settings.yml`, and restart it.")
	}
	said := thread.Headline(cmp.Or(body.Get("error.detail").Str, body.Get("error").Str, "no results in "+name+"'s format"), 300)
	return thread.Invalidf("`%s` answered with HTTP %d: %s.", s.Address, status, strings.TrimSuffix(said, ".")).WithRemedy("If that goes on, check the address in Settings, under Tools.")
}
