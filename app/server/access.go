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

// access decides who may talk to the server.
type access struct {
	token string
	// name is the host that the user told the server to listen on.
	name         string
	onlyLoopback bool
	tickets      sync.Map
}

func newAccess(token, listen string, address net.Addr) *access {
	name, _, _ := net.SplitHostPort(listen)
	return &access{token: token, name: name, onlyLoopback: address.(*net.TCPAddr).IP.IsLoopback()}
}

// needLocal refuses a request for another site's name, as DNS rebinding makes, or from another site's page.
func (a *access) needLocal(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, header := r.Header.Get("Origin"), w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Vary", "Origin")
		switch {
		case !a.isOurs(r.Host):
			refuse(w, http.StatusForbidden, thread.Problemf(thread.ProblemForbidden, "This server does not answer to that host name.").WithRemedy("Open the address that `reins serve` prints."))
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

// isOurs ignores the port, which a tunnel may change.
func (a *access) isOurs(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if ip := net.ParseIP(name); ip != nil {
		return ip.IsLoopback() || !a.onlyLoopback
	}
	return strings.EqualFold(name, "localhost") || name != "" && strings.EqualFold(name, a.name)
}

// needToken takes the token from the Authorization header or, as a browser's socket can send none, from the subprotocols.
func (a *access) needToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if offered := websocket.Subprotocols(r); len(offered) == 2 && offered[0] == api.Protocol {
			given = offered[1]
		}
		if subtle.ConstantTimeCompare([]byte(given), []byte(a.token)) != 1 {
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
