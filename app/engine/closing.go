package engine

import (
	"time"

	"reins/store"
	"reins/thread"
)

// dropSession closes the session, if there is one, in the background, and all that depended on it now.
func (r *runner) dropSession() {
	if s := r.session; s != nil {
		s.cancel()
		if s.idleTimer != nil {
			s.idleTimer.Stop()
		}
		if !s.fresh && s.name() == r.state.Agent && r.sessions[s.name()].Handle == "" {
			r.state.Stale = true
		}
		closing := make(chan struct{})
		r.session, r.closing = nil, closing
		r.background.Go(func() {
			if <-s.started; s.Session != nil {
				s.Close()
			}
			close(closing)
			r.do(func() {
				if r.closing == closing {
					r.closing = nil
				}
			})
		})
	}
	r.closeItems(r.isOwnTask)
	r.expireRequests(func(request thread.Request) bool { return !request.Detached })
	r.listTasks()
}

// forgetSession drops an agent's session for good: the next one starts with an empty context.
func (r *runner) forgetSession(backend string) {
	r.dropSession()
	r.keep(backend, func(kept *store.Session) { *kept = store.Session{Lost: true, Account: kept.Account, Edit: kept.Edit} })
	if backend == r.state.Agent {
		r.state.Context, r.state.Stale = thread.ContextFill{}, true
	}
}

// watchIdle closes a session that has had nothing to do for a while. One with background tasks or open requests is not idle.
func (r *runner) watchIdle() {
	s := r.session
	if s == nil {
		return
	}
	idle := r.run == nil && len(s.tasks)+len(r.waiters) == 0
	if idle && s.idleTimer == nil {
		var timer *time.Timer
		timer = r.after(r.config.IdleAfter, func() {
			if r.session == s && s.idleTimer == timer {
				r.dropSession()
			}
		})
		s.idleTimer = timer
	} else if !idle && s.idleTimer != nil {
		s.idleTimer.Stop()
		s.idleTimer = nil
	}
}

// AwaitClosed returns when the sessions that a thread has dropped are gone.
func (e *Engine) AwaitClosed(id string) {
	var closing chan struct{}
	_ = e.with(id, func(r *runner) error { closing = r.closing; return nil }) // A thread that is gone has none.
	if closing != nil {
		<-closing
	}
}
