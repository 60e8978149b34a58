// Package pages serves the built frontend, to a browser and to the desktop window alike.
package pages

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"reins/frontend"
)

// The system's table of types is not used: on Windows other programs rewrite it.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml", ".png": "image/png", ".woff2": "font/woff2",
}

// Policy lets the page load nothing from elsewhere, and connect only to those sources.
func Policy(connectTo string) string {
	return "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; object-src 'none'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src " + connectTo
}

// Handler serves the page under that Policy.
func Handler(connectTo string) http.Handler {
	policy := Policy(connectTo)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		body, gzipped, err := open(name, strings.Contains(r.Header.Get("Accept-Encoding"), "gzip"))
		if err != nil && name == "index.html" {
			http.Error(w, "This build of Reins has no page. Build it with `make build`.", http.StatusNotFound)
			return
		} else if err != nil {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Type", cmp.Or(mediaTypes[path.Ext(name)], "application/octet-stream"))
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "no-referrer")
		header.Add("Vary", "Accept-Encoding")
		header.Set("Cache-Control", "no-cache")
		if strings.HasPrefix(name, "assets/") { // Their names change with their content.
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		if gzipped {
			header.Set("Content-Encoding", "gzip")
		}
		_, _ = io.Copy(w, body)
	})
}

func open(name string, takesGzip bool) (body io.Reader, gzipped bool, err error) {
	data, err := fs.ReadFile(frontend.Dist, "dist/"+name+".gz")
	switch {
	case err != nil:
		data, err = fs.ReadFile(frontend.Dist, "dist/"+name)
		return bytes.NewReader(data), false, err
	case takesGzip:
		return bytes.NewReader(data), true, nil
	}
	body, err = gzip.NewReader(bytes.NewReader(data))
	return body, false, err
}
