//go:build desktop || dev

package desktop

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"

	"github.com/pkg/browser"
	shell "github.com/wailsapp/wails/v2/pkg/runtime"

	"reins/app/api"
	"reins/app/client"
)

// notifier shows a system notification.
type notifier func(api.Alert) error

// routes serves the window alone, and nobody on a port.
func (w *window) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", w.servePage)
	mux.Handle("POST /native/launch", native(w.takeLaunch))
	mux.Handle("POST /native/size", native(w.saveSize))
	mux.Handle("GET /native/connection", native(w.connection))
	mux.Handle("POST /native/start", native(w.start))
	mux.Handle("POST /native/pick-folder", native(w.pickFolder))
	mux.Handle("POST /native/notify", native(w.notify))
	mux.Handle("POST /native/badge", native(w.badge))
	mux.Handle("POST /native/open", native(w.open))
	mux.Handle("POST /native/save", native(w.save))
	mux.Handle("GET /native/copied-files", native(func(api.None) (any, error) { return copiedFiles(), nil }))
	mux.HandleFunc("POST /native/file", serveFile)
	return http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if r.Context().Value(http.ServerContextKey) != nil { // `wails dev` puts them on one, where they would give away the token.
			http.Error(rw, "This is for the window. For a browser, run `reins --browser`.", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(rw, r)
	})
}

func native[P any](run func(P) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var params P
		var result any
		var err error
		if r.Method == http.MethodPost {
			err = json.NewDecoder(r.Body).Decode(&params)
		}
		if err == nil {
			result, err = run(params)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(result)
	}
}

// connection starts no server, so that `reins stop` holds while a window is open.
func (w *window) connection(api.None) (any, error) {
	w.loaded()
	address, err := client.Find(w.home)
	w.mu.Lock()
	defer w.mu.Unlock()
	if errors.Is(err, client.ErrNoServer) {
		return nil, w.failure
	}
	w.failure = nil
	return map[string]string{"url": address.URL, "token": address.Token}, err
}

func (w *window) start(api.None) (any, error) {
	c, err := client.Attach(w.context(), w.home, os.Environ())
	if err == nil {
		c.Close()
	}
	return nil, err
}

func (w *window) pickFolder(api.None) (any, error) {
	path, err := shell.OpenDirectoryDialog(w.context(), shell.OpenDialogOptions{Title: "Choose a folder", CanCreateDirectories: true})
	return api.PathParams{Path: path}, err
}

func (w *window) notify(alert api.Alert) (any, error) {
	show, err := w.notifier()
	if err != nil {
		return nil, err
	}
	return nil, show(alert)
}

// badge counts in the title, which task bars show.
func (w *window) badge(params struct{ Count int }) (any, error) {
	text := title
	if params.Count > 0 {
		text = fmt.Sprintf("(%d) %s", params.Count, title)
	}
	shell.WindowSetTitle(w.context(), text)
	return nil, nil
}

func (w *window) open(params struct{ URL string }) (any, error) {
	address, err := url.Parse(params.URL)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, address.Scheme) {
		return nil, errors.New("only web and mail addresses are opened")
	}
	return nil, browser.OpenURL(address.String())
}
