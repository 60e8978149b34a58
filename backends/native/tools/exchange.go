package tools

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"reins/backends/redact"
	"reins/thread"
)

// Exchange is one request to a service that the user has set up.
type Exchange struct {
	URL    string
	Header http.Header
	// Body, if set, is posted.
	Body []byte
	// Key is the one in the header. It is hidden in the reply.
	Key      string
	Largest  int64
	Patience time.Duration
}

// Reply is a service's answer, of any status.
type Reply struct {
	Status int
	Body   []byte
}

// Do follows no redirect, which would take the key along. It fails with ctx's error or a problem.
func (e Exchange) Do(ctx context.Context) (Reply, error) {
	method := http.MethodGet
	if e.Body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, e.URL, bytes.NewReader(e.Body))
	if err != nil {
		return Reply{}, err
	}
	request.Header = e.Header
	client := http.Client{Timeout: e.Patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	var body []byte
	response, err := client.Do(request)
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, e.Largest+1))
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	switch host := request.URL.Host; {
	case err != nil:
		return Reply{}, cmp.Or(ctx.Err(), error(thread.Problemf(thread.ProblemModel, "`%s` gave no whole answer: %v.", host, err).WithRemedy("Check the address, and that the server runs and can be reached.")))
	case int64(len(body)) > e.Largest:
		return Reply{}, thread.Invalidf("The answer of `%s` is larger than %d MB, and was refused.", host, e.Largest>>20)
	case response.StatusCode/100 == 3:
		return Reply{}, thread.Invalidf("`%s` redirects to another address.", host).WithRemedy("Enter that one in Settings, if you trust it.")
	case len(e.Key) >= redact.ShortestLiteral:
		body = bytes.ReplaceAll(body, []byte(e.Key), []byte("[key]"))
	}
	return Reply{response.StatusCode, body}, nil
}
