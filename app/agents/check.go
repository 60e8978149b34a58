package agents

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"reins/app/api"
	"reins/backends"
	"reins/thread"
)

// afterOpening keeps the starts of harnesses from competing with a page that is opening.
const afterOpening = 2 * time.Second

// CheckOnce asks every harness about itself, unless that has been done, and returns when all have answered.
// One whose last answer still holds shows that meanwhile, and is asked a little later.
func (r *Registry) CheckOnce(ctx context.Context) {
	r.each(func(e entry) {
		if !e.backend.slow && r.showRemembered(e) {
			select {
			case <-time.After(afterOpening):
			case <-ctx.Done():
				return
			}
		}
		r.checkOnce(ctx, e)
	})
}

// Refresh looks for every harness again, in a new login shell's environment.
func (r *Registry) Refresh(ctx context.Context) []api.Agent {
	if r.checked.Load() {
		r.config.Environ.Forget()
	}
	r.each(func(e entry) { r.check(ctx, e) })
	return r.List()
}

// Default names the first agent that is ready, or else the first that is installed, or else the first.
// It waits for the slow ones only if no other is ready.
func (r *Registry) Default(ctx context.Context) string {
	r.each(func(e entry) {
		if !e.backend.slow {
			r.checkOnce(ctx, e)
		}
	})
	for _, e := range *r.entries.Load() {
		if !e.backend.slow && !e.Checking && e.Problem == nil {
			return e.Config.Name
		}
	}
	r.CheckOnce(ctx)
	rank := func(agent api.Agent) int {
		switch {
		case agent.Problem == nil:
			return 0
		case agent.Problem.Code != thread.ProblemMissing:
			return 1
		default:
			return 2
		}
	}
	return slices.MinFunc(r.List(), func(a, b api.Agent) int { return cmp.Compare(rank(a), rank(b)) }).Config.Name
}

func (r *Registry) each(check func(entry)) {
	var checks sync.WaitGroup
	for _, e := range *r.entries.Load() {
		checks.Go(func() { check(e) })
	}
	checks.Wait()
}

// CheckBuiltIn asks Reins' own harness again, after its set-up has changed.
func (r *Registry) CheckBuiltIn(ctx context.Context) {
	for _, e := range *r.entries.Load() {
		if e.Traits.BuiltIn {
			r.check(ctx, e)
		}
	}
}

// checkOnce takes a slow harness's last answer, if that still holds.
func (r *Registry) checkOnce(ctx context.Context, e entry) {
	e.backend.firstCheck.Do(func() {
		if remembered := e.backend.slow && r.showRemembered(e); !remembered && !e.backend.answered.Load() {
			r.check(ctx, e)
		}
	})
}

// showRemembered publishes a harness's last answer, if that still holds and there is no newer one.
func (r *Registry) showRemembered(e entry) bool {
	e.backend.checking.Lock()
	defer e.backend.checking.Unlock()
	if e.backend.answered.Load() {
		return false
	}
	info, found := r.recall(e)
	if found {
		e.Info, e.Checking = info, false
		r.publish(e)
	}
	return found
}

func (r *Registry) check(ctx context.Context, e entry) {
	e.backend.checking.Lock()
	defer e.backend.checking.Unlock()
	r.checked.Store(true)
	home, _ := os.UserHomeDir()
	info, err := r.Probe(ctx, e.backend, cmp.Or(home, os.TempDir()), false)
	e.Info, e.Problem, e.Checking = info, nil, false
	if err != nil {
		e.Problem = thread.AsProblem(err)
	}
	if !e.Traits.BuiltIn && ctx.Err() == nil {
		r.remember(e)
	}
	r.publish(e)
	e.backend.answered.Store(true)
}

func (r *Registry) publish(e entry) {
	_ = r.replace(func(entries []entry) []entry { // Nothing is saved, so nothing fails.
		if !slices.ContainsFunc(entries, func(other entry) bool { return other.backend == e.backend }) {
			return entries
		}
		return withEntry(entries, e)
	}, false)
}

// Probe asks a harness what it offers in a folder.
func (r *Registry) Probe(ctx context.Context, backend backends.Backend, dir string, trusted bool) (backends.Info, error) {
	place := backends.Place{Dir: dir, Env: r.config.Environ.User(), Trusted: trusted}
	limit := r.config.Settings.StartWithin()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	info, err := backend.Probe(ctx, place)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = backends.Hung(backend.Traits().Label, limit)
	}
	return info, err
}
