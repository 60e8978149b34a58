package wire

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"reins/backends/native/llm"
	"reins/thread"
)

const (
	maxErrorBody    = 64 << 10
	maxErrorMessage = 1000
	// A shorter key is a placeholder, such as "ollama", and masking it would garble the message.
	minSecret = 8
)

var (
	errSilent   = errors.New("silent")
	errBrokeOff = errors.New("it ended before the reply was complete")
)

// singleUse keeps no connection. llama.cpp offers to and then closes it under the next request, and without TLS a new one costs little.
var singleUse = sync.OnceValue(func() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = -1
	return transport
})

// patience is long for a local model, which is silent while it loads, reads the prompt and writes a call.
func patience(endpoint llm.Endpoint, model llm.Model) time.Duration {
	local := model.Vendor == "ollama" || model.Vendor == "llamacpp" || model.Vendor == "lmstudio"
	if base, err := url.Parse(endpoint.BaseURL); err == nil && model.Vendor == "" {
		ip := net.ParseIP(base.Hostname())
		local = base.Hostname() == "localhost" || ip.IsLoopback() || ip.IsPrivate()
	}
	if local {
		return 30 * time.Minute
	}
	return 5 * time.Minute
}

// Link is the HTTP client of one attempt. It fails for any status but success, and watches for silence.
type Link struct {
	llm.Endpoint
	patience time.Duration
	silence  *time.Timer
	// address is where the request went, or nil if it never left.
	address *url.URL
	body    io.Reader
	// head is the start of the response.
	head []byte
}

// Post sends JSON to a path below the endpoint. It follows a redirect only to the same origin, so neither the key nor the conversation goes elsewhere.
func (l *Link) Post(ctx context.Context, path string, header http.Header, payload []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, l.BaseURL, bytes.NewReader(payload))
	if err != nil {
		return nil, err
	}
	request.URL.Path, request.Header = strings.TrimSuffix(request.URL.Path, "/")+"/"+path, header
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", "Reins")
	if l.Key != "" {
		header.Set("Authorization", "Bearer "+l.Key)
	}
	if request.URL.Host == "" || request.URL.Scheme != "http" && request.URL.Scheme != "https" {
		return nil, errors.New("the provider's address must start with http:// or https://")
	}
	l.address = &url.URL{Scheme: request.URL.Scheme, Host: request.URL.Host, Path: request.URL.Path}
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Scheme != l.address.Scheme || next.URL.Host != l.address.Host || next.Method != request.Method || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	if request.URL.Scheme == "http" {
		client.Transport = singleUse()
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody))
		return nil, l.refusal(response, body)
	}
	// The blank line ends a last event that the server left open.
	l.body = io.MultiReader(response.Body, strings.NewReader("\n\n"))
	response.Body = struct {
		io.Reader
		io.Closer
	}{l, response.Body}
	return response, nil
}

func (l *Link) Read(p []byte) (int, error) {
	n, err := l.body.Read(p)
	l.silence.Reset(l.patience)
	l.head = append(l.head, p[:min(n, 4096-len(l.head))]...)
	return n, err
}

func (l *Link) refusal(response *http.Response, body []byte) error {
	if target, err := response.Location(); err == nil && response.StatusCode < http.StatusBadRequest {
		target.User, target.RawQuery = nil, ""
		return &llm.Error{Status: response.StatusCode, Message: fmt.Sprintf("%s redirects to %s. If you trust that address, use it for the provider.", l.address, target)}
	}
	failure := Classify(response.StatusCode, response.Header, body)
	if failure.Status == http.StatusNotFound && failure.Failure == llm.Rejected {
		failure.Message = fmt.Sprintf("Nothing is served at %s (%s). Check the provider's address.", l.address, failure.Message)
	}
	return failure
}

// notAStream explains a success that held no event.
func (l *Link) notAStream() error {
	head := bytes.TrimSpace(l.head)
	switch {
	case len(head) == 0 || head[0] == ':' || bytes.HasPrefix(head, []byte("event:")):
		return errBrokeOff
	case gjson.GetBytes(head, "error").IsObject():
		return Classify(0, nil, head)
	}
	return &llm.Error{Message: fmt.Sprintf("%s did not answer with a stream. Check the provider's address. It said: %s", l.address, describe(head))}
}

// explain makes an *llm.Error that is fit to show.
func (l *Link) explain(err error) *llm.Error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	var (
		failure     *llm.Error
		network     *net.OpError
		certificate *tls.CertificateVerificationError
	)
	switch {
	case errors.As(err, &failure):
	case l.address == nil:
		failure = &llm.Error{Message: "The request could not be sent: " + err.Error()}
	case errors.Is(err, errSilent):
		failure = &llm.Error{Failure: llm.Transient, Message: fmt.Sprintf("%s sent nothing for %s.", l.address.Host, l.patience)}
	case strings.Contains(err.Error(), "invalid header field value"):
		failure = &llm.Error{Failure: llm.Unauthorized, Message: "The key holds a line break or another character that cannot be sent."}
	case errors.As(err, &certificate), errors.Is(err, http.ErrSchemeMismatch):
		failure = &llm.Error{Message: fmt.Sprintf("No secure connection to %s: %v", l.address.Host, err)}
	case errors.As(err, &network) && (network.Op == "dial" || network.Op == "proxyconnect"):
		failure = &llm.Error{Failure: llm.Unreachable, Message: fmt.Sprintf("Nothing answers at %s: %v", l.address.Host, network.Err)}
	default:
		failure = &llm.Error{Failure: llm.Transient, Message: fmt.Sprintf("The connection to %s was lost: %v", l.address.Host, err)}
	}
	if len(l.Key) >= minSecret {
		failure.Message = strings.ReplaceAll(failure.Message, l.Key, "[key]")
	}
	failure.Message = thread.Head(failure.Message, maxErrorMessage)
	return failure
}
