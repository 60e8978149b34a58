package server

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"reins/app/api"
	"reins/thread"
)

const ticketLasts = time.Minute

// windowOrigins are those of the desktop window. Every Wails app has them, so they earn nothing without the token.
var windowOrigins = []string{"wails://wails", "http://wails.localhost"}

// access decides which of this machine's clients may talk to the server.
type access struct {
	token   string
	tickets sync.Map
}

// needLocal refuses a request for another site's name, as DNS rebinding makes, or from another site's page.
func (a *access) needLocal(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, header := r.Header.Get("Origin"), w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Vary", "Origin")
		switch {
		case !isLoopback(r.Host):
			refuse(w, http.StatusForbidden, thread.Problemf(thread.ProblemForbidden, "This server does not answer to that host name.").WithRemedy("Open the address that `reins serve` prints. A proxy must be declared with `--proxy`, and use the port for devices."))
		case origin == "" || origin == "http://"+r.Host:
			next.ServeHTTP(w, r)
		case !slices.Contains(windowOrigins, origin):
			refuse(w, http.StatusForbidden, thread.Problemf(thread.ProblemForbidden, "Pages of other origins cannot use this server."))
		default:
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
			if r.Method != http.MethodOptions {
				next.ServeHTTP(w, r)
			}
		}
	})
}

// isLoopback ignores the port, which a tunnel may change.
func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return net.ParseIP(name).IsLoopback() || strings.EqualFold(name, "localhost")
}

// tokenOf reads the Authorization header or, as a browser's socket can send none, the subprotocols.
func tokenOf(r *http.Request) string {
	if offered := websocket.Subprotocols(r); len(offered) == 2 && offered[0] == api.Protocol {
		return offered[1]
	}
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func (a *access) needToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(tokenOf(r)), []byte(a.token)) != 1 {
			refuse(w, http.StatusUnauthorized, thread.Problemf(thread.ProblemForbidden, "The token is missing or wrong.").WithRemedy("Open Reins with the `reins` command."))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// issue returns a ticket. It stands in for the token on a browser's command line, which other users can read.
func (a *access) issue() string {
	ticket := rand.Text()
	a.tickets.Store(ticket, true)
	time.AfterFunc(ticketLasts, func() { a.tickets.Delete(ticket) })
	return ticket
}

// awaitsBrowser reports whether a ticket is out, which another server would not know.
func (a *access) awaitsBrowser() bool {
	for range a.tickets.Range {
		return true
	}
	return false
}

func (a *access) redeem(w http.ResponseWriter, r *http.Request) {
	ticket, _ := io.ReadAll(io.LimitReader(r.Body, 100)) // Part of a ticket is no ticket.
	if _, valid := a.tickets.LoadAndDelete(string(ticket)); !valid {
		refuse(w, http.StatusUnauthorized, thread.Problemf(thread.ProblemForbidden, "This link has been used or has expired.").WithRemedy("Run `reins` again."))
		return
	}
	_, _ = io.WriteString(w, a.token)
}

func refuse(w http.ResponseWriter, status int, problem *thread.Problem) {
	writeJSON(w, status, problem)
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}
