package server

import (
	"net/http"

	"reins/app/api"
	"reins/app/pages"
	"reins/app/toolserver"
)

// Route is one way in. Each listener checks Host and Origin ahead of all of its routes.
type Route struct {
	Pattern string
	// NotForDevices and OnlyForDevices keep it to one of the two listeners.
	NotForDevices, OnlyForDevices bool
	// Tokenless routes serve nothing private, or check a secret of their own.
	Tokenless bool

	serve func(*server, http.ResponseWriter, *http.Request)
	// incidental requests are not those of a client that a background server stays for.
	incidental bool
}

// Routes lists every route, so that tests can try them all.
func Routes() []Route {
	page := pages.Handler("'self'")
	return []Route{
		{Pattern: "GET " + api.SocketPath, serve: (*server).serveSocket},
		{Pattern: "GET " + api.CheckPath, serve: func(_ *server, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }},
		{Pattern: "POST " + api.ImportsPath, serve: (*server).importThread},
		{Pattern: "POST " + api.AttachmentsPath, serve: (*server).upload},
		{Pattern: "GET " + api.AttachmentsPath + "/{id}", serve: (*server).download},
		{Pattern: "GET " + api.DownloadsPath + "/{ticket}", Tokenless: true, serve: (*server).serveDownload},
		{Pattern: "POST " + api.PairPath, Tokenless: true, OnlyForDevices: true, serve: (*server).pair},
		{Pattern: "GET /", Tokenless: true, incidental: true, serve: func(_ *server, w http.ResponseWriter, r *http.Request) { page.ServeHTTP(w, r) }},
		{Pattern: "POST " + api.TicketPath, Tokenless: true, NotForDevices: true, incidental: true, serve: func(s *server, w http.ResponseWriter, r *http.Request) { s.access.redeem(w, r) }},
		{Pattern: "POST " + toolserver.Path, Tokenless: true, NotForDevices: true, incidental: true, serve: (*server).serveTool},
		// A harness also tries GET, which the page would answer.
		{Pattern: "GET " + toolserver.Path, Tokenless: true, NotForDevices: true, incidental: true, serve: (*server).serveTool},
	}
}

// serveTool is refused, for its Host, wherever the tools have a listener of their own.
func (s *server) serveTool(w http.ResponseWriter, r *http.Request) { s.tools.ServeHTTP(w, r) }

// mux serves the routes of one listener.
func (s *server) mux(forDevices bool, needToken func(http.Handler) http.Handler) *http.ServeMux {
	mux := http.NewServeMux()
	for _, route := range Routes() {
		if forDevices && route.NotForDevices || !forDevices && route.OnlyForDevices {
			continue
		}
		var handler http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { route.serve(s, w, r) })
		if !route.incidental {
			handler = s.clients.attend(handler)
		}
		if route.Pattern == "GET "+api.SocketPath && !forDevices {
			handler = s.offerUpgrade(handler)
		}
		if !route.Tokenless {
			handler = needToken(handler)
		}
		mux.Handle(route.Pattern, handler)
	}
	return mux
}
