package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"reins/backends"
	"reins/store"
	"reins/thread"
)

// session is a backend's session and what the runner knows of it. The runner's lock covers its fields.
type session struct {
	// Session is nil until the harness has started.
	backends.Session
	runner  *runner
	label   string
	backend backends.Backend
	options backends.Options
	// ctx ends when the session is dropped.
	ctx    context.Context
	cancel context.CancelFunc
	// started is closed once Open has returned.
	started chan struct{}
	// fresh means that the harness knows nothing of the thread.
	fresh bool
	// handle is the one last given out. It is not stored while the session is fresh, or a resumed one would never be briefed.
	handle string
	// working means that the harness is in a turn, which may be one of its own.
	working bool
	// ended is why the harness went, if it did so before Open returned.
	ended *thread.Problem

	seqs      map[string]int64
	decisions map[string]decision
	tasks     []thread.Task
	idleTimer *time.Timer
	// curtailed are the tasks that it has been told to stop by Curtail.
	curtailed []string
}

func (s *session) name() string { return s.options.Settings.Backend }

// occupied reports whether closing the session would end work or a wait for the user.
func (s *session) occupied() bool { return len(s.tasks)+len(s.runner.waiters) > 0 }

func (s *session) stillNeeded(refused string) error {
	return thread.Problemf(thread.ProblemConflict, "%s has background tasks or open requests, so %s yet.", s.label, refused).
		WithRemedy("Stop or answer them, or wait for them to end.")
}

// within bounds a call into the harness, and names the cause if it hangs.
func (s *session) within(limit time.Duration, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(s.ctx, limit)
	defer cancel()
	err := call(ctx)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return backends.Hung(s.label, limit)
	}
	return err
}

// suits reports whether the session runs as a new one for that departure would.
func (s *session) suits(departure *Departure) bool {
	a, b := s.options, departure.Options
	return s.backend == departure.Backend && s.name() == b.Settings.Backend && a.Dir == b.Dir && a.Trusted == b.Trusted && a.TrustedHash == b.TrustedHash &&
		slices.Equal(a.Env, b.Env) && slices.Equal(a.ExtraFolders, b.ExtraFolders)
}

// ensureSession returns the live session or starts one, resuming the harness's own if that works.
func (r *runner) ensureSession(run *run, departure *Departure) (*session, error) {
	for {
		var s *session
		var closing chan struct{}
		isNew := false
		err := r.during(run, func() error {
			if err := r.checkSwitch(departure.Options.Settings.Backend); err != nil {
				return err
			}
			if r.session != nil && !r.session.suits(departure) && !r.session.occupied() {
				r.dropSession()
			}
			if isNew = r.session == nil; isNew {
				r.session = r.newSession(departure)
			}
			s, closing = r.session, r.closing
			return nil
		})
		if isNew {
			err = s.start(closing)
		}
		if !thread.IsProblem(err, thread.ProblemSessionLost) || s.options.Resume == "" {
			return s, err
		}
		if err := r.during(run, func() error { r.forgetSession(s.name()); return nil }); err != nil {
			return nil, err
		}
	}
}

func (r *runner) newSession(departure *Departure) *session {
	s := &session{
		runner: r, label: departure.Backend.Traits().Label, backend: departure.Backend, options: departure.Options,
		started: make(chan struct{}), seqs: map[string]int64{}, decisions: map[string]decision{},
	}
	s.options.Resume = r.sessions[s.name()].Handle
	s.fresh = s.options.Resume == ""
	if s.name() != r.state.Agent {
		r.state.Limits = nil
	}
	r.state.Account = r.sessions[s.name()].Account
	r.stateChanged()
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.gateTools()
	if offer := r.config.OfferTools; offer != nil {
		s.options.ToolServer = offer(s.ctx, s.options)
	}
	return s
}

// start opens the session once the one before it is gone: a harness's session has one writer.
func (s *session) start(before <-chan struct{}) error {
	defer close(s.started)
	if before != nil {
		<-before
	}
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return s.within(s.runner.config.StartWithin, func(ctx context.Context) error {
		opened, err := s.backend.Open(ctx, s.options, s)
		if err == nil {
			s.runner.mu.Lock()
			defer s.runner.mu.Unlock()
			s.Session = opened
		}
		return err
	})
}

// keep changes what is stored of an agent's session.
func (r *runner) keep(backend string, change func(*store.Session)) {
	kept := r.sessions[backend]
	change(&kept)
	r.sessions[backend] = kept
	r.recordChanged()
}

// do runs a step under the lock. A dropped session changes nothing.
func (s *session) do(step func(*runner)) {
	s.runner.do(func() {
		if s.runner.session == s {
			s.runner.heard()
			step(s.runner)
		}
	})
}

// Keep implements backends.Host.
func (s *session) Keep(name string, image []byte) (thread.Attachment, error) {
	return s.runner.config.Keep(s.runner.id, name, image)
}

// Seq implements backends.Host.
func (s *session) Seq(key string) int64 {
	s.runner.mu.Lock()
	defer s.runner.mu.Unlock()
	return s.seqs[key]
}
