package client

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"reins/app/api"
)

// Fetch starts a download that the server has offered. The caller closes it.
func (a Address) Fetch(ctx context.Context, download api.Download) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL, nil)
	if err != nil {
		return nil, err
	}
	request.URL.Path = download.Path
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request) // No proxy is to see it.
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close()
		return nil, fmt.Errorf("the server refused the download of %s: %s", download.Name, response.Status)
	}
	return response.Body, nil
}
