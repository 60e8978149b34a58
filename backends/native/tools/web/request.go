package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
)

// largestBody bounds a body after it is unpacked.
const largestBody = 5 << 20

var errProxyRefused = errors.New("the proxy refused the connection")

// reply is a server's answer.
type reply struct {
	status, contentType string
	ok                  bool
	// location is set for a redirect, whose body is not read.
	location string
	body     []byte
	cut      bool
}

// get makes one request. It follows no redirect, and looks up no name but the proxy's.
func (f *fetcher) get(ctx context.Context, r route) (*reply, error) {
	limited, cancel := context.WithTimeout(ctx, f.patience)
	defer cancel()
	answer, err := f.exchange(limited, r)
	switch {
	case err == nil:
		return answer, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("%s did not answer in full within %v", r.target.Host, f.patience)
	}
	return nil, fmt.Errorf("%s cannot be fetched: %w", r.target, err)
}

func (f *fetcher) exchange(ctx context.Context, r route) (*reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.target.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; Reins)")
	request.Header.Set("Accept", "text/markdown, text/html;q=0.9, */*;q=0.8")
	if r.proxy != nil && r.addresses != nil {
		request.URL.Host = net.JoinHostPort(r.addresses[0].String(), portOf(r.target))
	}
	response, err := f.transport(r).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer := &reply{status: response.Status, ok: response.StatusCode/100 == 2, contentType: response.Header.Get("Content-Type")}
	if location := response.Header.Get("Location"); response.StatusCode/100 == 3 && location != "" {
		answer.location = location
		return answer, nil
	}
	answer.body, err = io.ReadAll(io.LimitReader(response.Body, largestBody+1))
	answer.cut = len(answer.body) > largestBody
	return answer, err
}

func (f *fetcher) transport(r route) *http.Transport {
	t := &http.Transport{DisableKeepAlives: true, ForceAttemptHTTP2: true, MaxResponseHeaderBytes: 256 << 10, DialContext: f.dial}
	t.TLSClientConfig = &tls.Config{RootCAs: f.authorities}
	if r.proxy == nil {
		t.DialContext = func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
			for _, address := range r.addresses {
				var failure error
				if conn, failure = f.dial(ctx, network, net.JoinHostPort(address.String(), portOf(r.target))); failure == nil {
					return conn, nil
				}
				err = errors.Join(err, failure)
			}
			return nil, err
		}
		return t
	}
	t.Proxy = http.ProxyURL(r.proxy)
	t.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%w: %s", errProxyRefused, response.Status)
		}
		return nil
	}
	// The request names an address, but the certificate is the name's. A proxy that speaks TLS has its own.
	t.TLSClientConfig.ServerName = r.target.Hostname()
	if r.proxy.Scheme == "https" {
		t.DialTLSContext = (&tls.Dialer{Config: &tls.Config{RootCAs: f.authorities}}).DialContext
	}
	return t
}
