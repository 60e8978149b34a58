package mcp

import (
	"fmt"
	"io"
	"net/http"
	"net/url"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends"
	"reins/thread"
)

func remote(name, kind string, server backends.MCPServer) (sdk.Transport, error) {
	address, err := url.Parse(server.URL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, thread.Invalidf("The URL of the MCP server `%s` is not a web address.", name).WithRemedy("Start it with `https://` or `http://`.")
	}
	client := &http.Client{Transport: oneOrigin{originOf(address), server.Headers}}
	if kind == overSSE {
		return &sdk.SSEClientTransport{Endpoint: server.URL, HTTPClient: client}, nil
	}
	return &sdk.StreamableClientTransport{Endpoint: server.URL, HTTPClient: client}, nil
}

func originOf(address *url.URL) string { return address.Scheme + "://" + address.Host }

// oneOrigin adds a server's headers, and sends nothing elsewhere, whether a redirect or the server itself asks for that.
type oneOrigin struct {
	origin  string
	headers map[string]string
}

func (o oneOrigin) RoundTrip(request *http.Request) (*http.Response, error) {
	if origin := originOf(request.URL); origin != o.origin {
		return nil, fmt.Errorf("it redirects to `%s`, which is not the address that it was set up with", origin)
	}
	request = request.Clone(request.Context())
	for name, value := range o.headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if t, tapped := tapOf(request.Context()); tapped && err == nil {
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.TeeReader(response.Body, t), response.Body}
	}
	return response, err
}
