// Package mcp gives the built-in harness the tools of MCP servers.
package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/thread"
)

var (
	// firstWait is how long after its start a turn still waits for a server, and retryWait that for one which failed before.
	firstWait = 8 * time.Second
	retryWait = 2 * time.Second
)

// Servers are one session's connections.
type Servers struct {
	registry *Registry
	place    backends.Place
	// project is read once: the session's trust does not cover what the file says later.
	project []entry
	closing sync.WaitGroup

	mu sync.Mutex
	// running is replaced whole, and is in the order of names.
	running []*server
	// notices are all that arose, and given counts those that a turn has taken.
	notices []string
	given   int
	// deferred stays set, so that the model's tools change at most once.
	deferred, closed bool
	// instructed holds the instructions that a search has shown.
	instructed sync.Map
}

// Connect starts the user's servers, and the project's if it is trusted, in the background.
func (r *Registry) Connect(place backends.Place) *Servers {
	s := &Servers{registry: r, place: place}
	if place.Trusted {
		entries, problems := projectEntries(place.Dir)
		s.project = entries
		for _, problem := range problems {
			s.notify(problem.Error())
		}
	}
	s.follow()
	return s
}

func (s *Servers) notify(notice string) {
	if !slices.Contains(s.notices, notice) {
		s.notices = append(s.notices, notice)
	}
}

// follow starts and ends servers to match the settings, and returns those that should run.
func (s *Servers) follow() []*server {
	own, err := s.registry.own()
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.notify("Your MCP servers cannot be read. " + err.Error())
	}
	if err != nil && s.running != nil || s.closed {
		return s.running
	}
	var wanted []*server
	for _, e := range overlay(s.project, own) {
		if i := slices.IndexFunc(s.running, func(running *server) bool { return running.same(e) }); i >= 0 {
			wanted = append(wanted, s.running[i])
		} else if !e.Disabled {
			added := newServer(s.registry, e, s.place)
			added.current()
			wanted = append(wanted, added)
		}
	}
	s.keepOnly(wanted)
	return wanted
}

func (s *Servers) keepOnly(wanted []*server) {
	for _, running := range s.running {
		if !slices.Contains(wanted, running) {
			s.closing.Go(running.close)
		}
	}
	s.running = wanted
}

// Offer is what the servers add to a turn.
type Offer struct {
	// Tools are in a stable order. They should change seldom, since a change costs the prompt cache.
	Tools []tools.Tool
	Notes []tools.Note
	// Notices tell the user of servers that failed. Each is given once.
	Notices []string
}

// Offer is called before each turn. It follows changes in Settings and waits, for a bounded time, for servers that are starting.
func (s *Servers) Offer(ctx context.Context) (offer Offer) {
	awaitStarts(ctx, s.follow())
	all := s.catalog()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, shelf := range all {
		if shelf.failure != nil {
			// The end of stderr may differ at each attempt.
			if !slices.ContainsFunc(s.notices, func(notice string) bool { return strings.HasPrefix(notice, shelf.failure.Message) }) {
				s.notify(inBrief(shelf.failure))
			}
		} else if !shelf.tried && ctx.Err() == nil {
			s.notify(label(shelf.name) + " is still starting. Its tools can be used once it is ready.")
		}
	}
	offer.Notices, s.given = s.notices[s.given:], len(s.notices)
	if s.deferred = s.deferred || ctx.Err() == nil && !all.small(); s.deferred {
		offer.Tools, offer.Notes = s.searchTools(), all.overview()
	} else {
		offer.Tools, offer.Notes = all.direct(), all.instructions()
	}
	return offer
}

// inBrief is a problem with the one line of stderr that is likeliest to name its cause.
func inBrief(problem *thread.Problem) string {
	if problem.Detail == "" {
		return problem.Error()
	}
	lines := strings.Split(problem.Detail, "\n")
	cause := lines[len(lines)-1]
	for _, line := range lines {
		if strings.Contains(strings.ToLower(line), "error: ") {
			cause = line
		}
	}
	return fmt.Sprintf("%s It wrote `%s`. Settings → MCP servers shows more.", problem, strings.ReplaceAll(thread.Headline(cause, 200), "`", "'"))
}

// awaitStarts gives the servers that have never worked, in a first attempt or another one, a moment to start.
func awaitStarts(ctx context.Context, servers []*server) {
	var waits sync.WaitGroup
	for _, server := range servers {
		known, wait := server.snapshot(), firstWait
		if known.failure != nil {
			wait = retryWait
		} else if known.tried {
			continue
		}
		l := server.current()
		waits.Go(func() {
			ctx, cancel := context.WithDeadline(ctx, l.began.Add(wait))
			defer cancel()
			l.await(ctx)
		})
	}
	waits.Wait()
}

// Close returns when every server that was started is gone.
func (s *Servers) Close() {
	s.mu.Lock()
	s.closed = true
	s.keepOnly(nil)
	s.mu.Unlock()
	s.closing.Wait()
}
