//go:build desktop || dev

package desktop

import (
	"errors"
	"net/http"
	"net/http/httputil"
	"net/url"

	"reins/app/client"
	"reins/app/pages"
)

const connectTo = "'self' http: ws:"

var direct = &http.Transport{DisableKeepAlives: true} // No proxy is to see it.

// servePage passes on the server's page, which speaks that server's protocol whichever of the two programs is newer.
// While no server runs it serves its own.
func (w *window) servePage(rw http.ResponseWriter, r *http.Request) {
	r.Header.Del("Accept-Encoding") // Wails adds its scripts to the page, and decompresses nothing.
	own := pages.Handler(connectTo)
	address, findErr := client.Find(w.home)
	server, parseErr := url.Parse(address.URL)
	if findErr != nil || parseErr != nil {
		own.ServeHTTP(rw, r)
		return
	}
	proxy := httputil.ReverseProxy{
		Transport: direct,
		Rewrite:   func(request *httputil.ProxyRequest) { request.SetURL(server) },
		ModifyResponse: func(response *http.Response) error {
			if response.StatusCode != http.StatusOK {
				return errors.New(response.Status)
			}
			response.Header.Set("Content-Security-Policy", pages.Policy(connectTo))
			return nil
		},
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { own.ServeHTTP(rw, r) },
	}
	proxy.ServeHTTP(rw, r)
}
