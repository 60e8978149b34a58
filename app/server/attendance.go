package server

import (
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"reins/thread"
)

// attendance counts the requests and sockets that use the core. It is safe for concurrent use.
type attendance struct {
	gone sync.WaitGroup

	// mu covers all below.
	mu        sync.Mutex
	present   int
	dismissed bool
	// holds counts what a new server could not carry on: calls under way, and clients that do not reconnect.
	holds int
	// alone fires after the last client has left.
	alone  *time.Timer
	linger time.Duration
}

func (a *attendance) attend(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isPage := websocket.IsWebSocketUpgrade(r) && r.Header.Get("Origin") != ""
		if !isPage && a.hold() {
			defer a.release()
		}
		if !a.arrive() {
			refuse(w, http.StatusServiceUnavailable, thread.Problemf(thread.ProblemConflict, "The Reins server is stopping."))
			return
		}
		defer a.depart()
		next.ServeHTTP(w, r)
	})
}

func (a *attendance) arrive() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.dismissed {
		a.present++
		a.gone.Add(1)
	}
	return !a.dismissed
}

func (a *attendance) depart() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.gone.Done()
	if a.present--; a.present == 0 && a.alone != nil {
		a.alone.Reset(a.linger)
	}
}

// leaveWhenAlone calls leave once no client has been present for linger and nothing is busy.
func (a *attendance) leaveWhenAlone(linger time.Duration, busy func() bool, leave func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.linger = linger
	// The client that started this server must have time to arrive.
	a.alone = time.AfterFunc(max(linger, 2*time.Second), func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		switch {
		case a.present > 0 || a.dismissed:
		case busy():
			a.alone.Reset(linger)
		default:
			a.dismissed = true
			leave()
		}
	})
}

// hold keeps dismissIfIdle off until release. It fails if that has come first.
func (a *attendance) hold() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.dismissed {
		a.holds++
	}
	return !a.dismissed
}

func (a *attendance) release() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.holds--
}

// dismissIfIdle lets no other client or call in, unless something holds or is busy. Open pages do not count.
func (a *attendance) dismissIfIdle(busy func() bool) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	idle := !a.dismissed && a.holds == 0 && !busy()
	a.dismissed = a.dismissed || idle
	return idle
}

// dismiss lets nobody else in and waits until all have left.
func (a *attendance) dismiss() {
	a.mu.Lock()
	a.dismissed = true
	a.mu.Unlock()
	a.gone.Wait()
}
