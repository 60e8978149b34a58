package server

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"reins/app/api"
	"reins/app/config"
	"reins/app/devices"
	"reins/app/remote"
	"reins/thread"
)

const idleWithin = 2 * time.Minute

// outer is the way in for paired devices. It takes neither the main token nor a ticket, and does not serve the tools.
type outer struct {
	// flags are those of `reins serve`.
	flags config.Remote

	// mu covers all below.
	mu       sync.Mutex
	listener *remote.Listener
	web      *http.Server
	failure  error
}

// Keys of a request's context.
type (
	connKey struct{}
	passKey struct{}
)

// openOuter listens for devices if the settings say so, unless it does already.
func (s *server) openOuter(saved config.Remote) error {
	o := &s.outer
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.listener != nil || s.serving.Err() != nil {
		return nil
	}
	_, settings := remote.Plan(o.flags, saved)
	if o.listener, o.failure = remote.Open(settings); o.listener == nil {
		return o.failure
	}
	o.web = &http.Server{
		Handler: s.outerRoutes(o.listener), ReadHeaderTimeout: headerWithin, IdleTimeout: idleWithin,
		ErrorLog: log.New(io.Discard, "", 0), // Any stranger could fill the log with failed handshakes.
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
	}
	go func() { _ = o.web.Serve(o.listener) }() // It ends only when it is closed.
	return nil
}

func (o *outer) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.web != nil {
		_ = o.web.Close()
	}
}

func (s *server) reach() (reach api.Reach) {
	s.outer.mu.Lock()
	defer s.outer.mu.Unlock()
	if s.outer.listener != nil {
		reach = s.outer.listener.Reach()
	} else if s.outer.failure != nil {
		reach.Problem = thread.AsProblem(s.outer.failure)
	}
	reach.Local, reach.SettingsPath = s.address, s.Home.SettingsPath()
	return reach
}

// awaitsDevices keeps a background server, which a device could not start again.
func (s *server) awaitsDevices() bool { return s.reach().URL != "" && s.devices.Expected() }

func (s *server) outerRoutes(listener *remote.Listener) http.Handler {
	mux := s.mux(true, s.needDevice)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if problem := listener.Admit(r); problem != nil {
			refuse(w, http.StatusForbidden, problem)
		} else {
			mux.ServeHTTP(w, r)
		}
	})
}

func (s *server) pair(w http.ResponseWriter, r *http.Request) {
	var request api.PairRequest
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(headerWithin))
	_ = json.NewDecoder(io.LimitReader(r.Body, 4096)).Decode(&request) // What cannot be read holds no link's secret.
	w.Header().Set("Cache-Control", "no-store")
	if token, err := s.devices.Pair(request); err != nil {
		refuse(w, http.StatusUnprocessableEntity, thread.AsProblem(err))
	} else {
		writeJSON(w, http.StatusOK, api.PairReply{Token: token})
	}
}

func (s *server) needDevice(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pass, err := s.devices.Admit(tokenOf(r))
		if thread.IsProblem(err, thread.ProblemForbidden) {
			refuse(w, http.StatusUnauthorized, thread.AsProblem(err))
			return
		} else if err != nil {
			refuse(w, http.StatusServiceUnavailable, thread.Problemf(thread.ProblemInternal, "The list of devices cannot be read."))
			return
		}
		defer cutOnRevoke(r, pass)()
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), passKey{}, pass)))
	})
}

// cutOnRevoke closes a request's connection, be it a socket or a transfer, if its device is revoked before stop.
func cutOnRevoke(r *http.Request, pass *devices.Pass) (stop func() bool) {
	return context.AfterFunc(pass.Valid, func() { _ = r.Context().Value(connKey{}).(net.Conn).Close() })
}

func isOuter(r *http.Request) bool { return r.Context().Value(connKey{}) != nil }
