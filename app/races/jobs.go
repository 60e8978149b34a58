package races

import (
	"context"
	"log/slog"

	"reins/app/api"
	"reins/thread"
)

type jobKey struct{ race, thread string }

type job struct{ cancel context.CancelFunc }

func (r *Races) spawn(work func() error) {
	r.gate.Lock()
	defer r.gate.Unlock()
	if r.open {
		r.work.Go(func() {
			if err := work(); err != nil && r.ctx.Err() == nil && !thread.IsProblem(err, thread.ProblemNotFound) {
				slog.Warn("advance a race", "error", err)
			}
		})
	}
}

// begin does slow work off the lock, which the caller holds. Unless it was cancelled meanwhile, what it returns is then done to the race.
func (r *Races) begin(key jobKey, work func(context.Context) func(*api.Race)) {
	r.cancel(key)
	ctx, cancel := context.WithCancel(r.ctx)
	own := &job{cancel}
	r.jobs[key] = own
	r.spawn(func() error {
		defer cancel()
		record := work(ctx)
		return r.change(key.race, func(race *api.Race) error {
			if r.jobs[key] == own {
				delete(r.jobs, key)
				record(race)
			}
			return nil
		})
	})
}

func (r *Races) cancel(key jobKey) {
	if running := r.jobs[key]; running != nil {
		running.cancel()
		delete(r.jobs, key)
	}
}
