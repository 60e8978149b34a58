package server

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os/exec"
	"sync"
	"time"

	"reins/app/api"
	"reins/app/config"
)

const (
	idleCheckEvery = 500 * time.Millisecond
	// handoverTakes is well above the time for which no server runs.
	handoverTakes = 5 * time.Second
)

// succession is the newer program for which a background server makes way.
type succession struct {
	watch sync.Once

	// mu covers all below.
	mu               sync.Mutex
	version, program string
	// due means that the server stops for that program's sake.
	due bool
}

// offerUpgrade comes before a handshake of this machine's. An idle background server stops for a newer client, which then
// finds its successor. Any other goes on to serve it, and says why.
func (s *server) offerUpgrade(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		version := r.Header.Get(api.VersionHeader)
		program, _ := url.PathUnescape(r.Header.Get(api.ProgramHeader)) // A bad path is none.
		if program != "" && r.Header.Get(api.ThreadHeader) == "" && config.Newer(version, config.Version) {
			w.Header().Set(api.StaysHeader, s.makeWay(version, program))
		}
		next.ServeHTTP(w, r)
	})
}

// makeWay stops the server as soon as it is idle, and returns what to tell the user until then.
func (s *server) makeWay(version, program string) string {
	if !s.background {
		return fmt.Sprintf("The server is still Reins %s, since `reins serve` started it. Restart it to use %s.", config.Version, version)
	}
	next := s.succession
	next.mu.Lock()
	if next.version == "" || !config.Newer(next.version, version) {
		next.version, next.program = version, program
	}
	next.mu.Unlock()
	s.leaveIfIdle()
	next.watch.Do(func() {
		go func() {
			for ticks := time.Tick(idleCheckEvery); s.serving.Err() == nil; <-ticks {
				s.leaveIfIdle()
			}
		}()
	})
	return fmt.Sprintf("The server is still Reins %s, since it is in use. %s takes over once no agent is working and no terminal is open.", config.Version, version)
}

func (s *server) leaveIfIdle() {
	next := s.succession
	next.mu.Lock()
	defer next.mu.Unlock()
	if _, err := exec.LookPath(next.program); err != nil {
		return // It has been uninstalled.
	}
	if s.clients.dismissIfIdle(func() bool {
		return s.serving.Err() != nil || s.working() || s.Terminals.Running() || s.Schedules.DueWithin(handoverTakes) || s.access.awaitsBrowser()
	}) {
		next.due = true
		s.stop()
	}
}

// handOver starts the successor, if the server has stopped for one. The data folder must be free.
func (n *succession) handOver(start func(program string) error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.due {
		return
	}
	if err := start(n.program); err != nil {
		slog.Error("start the newer server", "program", n.program, "error", err)
	}
}
