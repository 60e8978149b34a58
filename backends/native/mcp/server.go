package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends"
	"reins/thread"
)

const mostTools = 20_000

var (
	// startWithin leaves time for npx or docker to download a server.
	startWithin = 2 * time.Minute
	callWithin  = 10 * time.Minute
	pingWithin  = 5 * time.Second
)

// server is one session's use of a server. It outlives its links, and keeps the tools that it last knew.
type server struct {
	entry
	registry *Registry
	place    backends.Place
	ctx      context.Context
	cancel   context.CancelFunc
	links    sync.WaitGroup

	mu    sync.Mutex
	link  *link
	known known
}

// known is what a server has shown of itself.
type known struct {
	// tried means that a link has got as far as tools or a failure.
	tried        bool
	tools        []*tool
	instructions string
	// failure is why the latest link did not start.
	failure *thread.Problem
}

func newServer(registry *Registry, e entry, place backends.Place) *server {
	s := &server{entry: e, registry: registry, place: place}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return s
}

func (s *server) close() {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.links.Wait()
}

func (s *server) snapshot() known {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known
}

// current returns the link that works or is starting, and starts one if there is none.
func (s *server) current() *link {
	s.mu.Lock()
	defer s.mu.Unlock()
	if before := s.link; before == nil || before.ctx.Err() != nil && s.ctx.Err() == nil {
		l := &link{began: time.Now(), ready: make(chan struct{}), gone: make(chan struct{}), changed: make(chan struct{}, 1)}
		l.ctx, l.end = context.WithCancelCause(s.ctx)
		s.link = l
		s.links.Go(func() {
			if before != nil {
				<-before.gone
			}
			s.run(l)
		})
	}
	return s.link
}

func (s *server) run(l *link) {
	defer close(l.gone)
	s.registry.report(s.entry, backends.MCPStatus{State: backends.MCPStarting})
	impatience := time.AfterFunc(startWithin, func() { l.end(backends.Hung(label(s.name), startWithin)) })
	err := l.connect(s)
	if err == nil {
		err = s.learn(l.ctx, l)
	}
	impatience.Stop()
	if l.works = err == nil; l.works {
		close(l.ready)
		s.follow(l)
	} else {
		defer close(l.ready)
	}
	l.end(err)
	l.release()
	l.failure = l.explain(s.name, context.Cause(l.ctx))
	switch {
	case s.ctx.Err() == nil:
		s.registry.report(s.entry, backends.MCPStatus{State: backends.MCPFailed, Problem: l.failure})
	case !l.works:
		s.registry.report(s.entry, backends.MCPStatus{State: backends.MCPNotStarted})
	}
	if !l.works {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.known.tried, s.known.failure = true, l.failure
	}
}

// follow keeps the tools up to date until the link ends.
func (s *server) follow(l *link) {
	go func() { l.end(cmp.Or(l.session.Wait(), sdk.ErrConnectionClosed)) }()
	for {
		select {
		case <-l.ctx.Done():
			return
		case <-l.changed:
			ctx, cancel := context.WithTimeout(l.ctx, startWithin)
			_ = s.learn(ctx, l) // The tools known so far stay on offer.
			cancel()
		}
	}
}

func (s *server) learn(ctx context.Context, l *link) error {
	listed, err := l.list(ctx)
	if err != nil {
		return err
	}
	now := known{tried: true, tools: toolsOf(s, listed), instructions: l.session.InitializeResult().Instructions}
	status := backends.MCPStatus{State: backends.MCPConnected}
	for _, t := range now.tools {
		status.Tools = append(status.Tools, backends.MCPTool{Name: t.own, About: thread.Headline(t.Description, 160)})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.known = now
	s.registry.report(s.entry, status)
	return nil
}

// call starts the server again if it has died. It never repeats a call, which may have had its effect.
func (s *server) call(ctx context.Context, params *sdk.CallToolParams) (_ *sdk.CallToolResult, secrets []string, _ error) {
	l := s.current()
	if l.await(ctx); ctx.Err() != nil {
		return nil, nil, ctx.Err()
	} else if !l.works {
		return nil, nil, errors.New(described(l.failure))
	}
	calling, cancel := context.WithTimeout(ctx, callWithin)
	defer cancel()
	defer context.AfterFunc(l.ctx, cancel)()
	result, err := l.session.CallTool(calling, params)
	switch {
	case err == nil:
		return result, l.config.secrets, nil
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		err = thread.Problemf(thread.ProblemHung, "%s did not answer within %s, so the call was cancelled.", label(s.name), callWithin)
	}
	if l.answers(ctx) {
		return nil, nil, errors.New(l.config.masked(err.Error()))
	}
	l.end(err)
	<-l.gone
	return nil, nil, fmt.Errorf("%s\nThe call may or may not have had its effect. The next one connects again", described(l.failure))
}

// answers tells a call that the server refused from a connection that is lost.
func (l *link) answers(ctx context.Context) bool {
	pinging, cancel := context.WithTimeout(ctx, pingWithin)
	defer cancel()
	err := l.session.Ping(pinging, nil)
	refusal, refused := errors.AsType[*jsonrpc.Error](err)
	return err == nil || ctx.Err() != nil || refused && refusal.Code == jsonrpc.CodeMethodNotFound
}

// described is a problem with the end of its evidence.
func described(problem *thread.Problem) string {
	if problem.Detail == "" {
		return problem.Error()
	}
	return problem.Error() + "\n" + thread.Tail(problem.Detail, 600)
}
