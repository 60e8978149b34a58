package engine

import "time"

// heard notes a sign of life from the harness.
func (r *runner) heard() {
	run := r.run
	if run == nil {
		return
	}
	run.heardAt = now()
	if r.state.StalledSince != 0 {
		r.state.StalledSince = 0
		r.stateChanged()
	}
	if run.stallTimer == nil {
		run.stallTimer = r.after(r.config.StallAfter, func() { r.checkStall(run) })
	}
}

// checkStall marks a turn whose harness is silent for no reason. It ends nothing: that is for the user to decide.
func (r *runner) checkStall(run *run) {
	if r.run != run {
		return
	}
	if r.silenceExplained() {
		run.heardAt = now()
	}
	if left := r.config.StallAfter - time.Since(time.UnixMilli(run.heardAt)); left > 0 {
		run.stallTimer.Reset(left)
		return
	}
	run.stallTimer, r.state.StalledSince = nil, run.heardAt
	r.stateChanged()
}

func (r *runner) silenceExplained() bool {
	for _, open := range r.open {
		if open.Call != nil && !open.Call.Background {
			return true
		}
	}
	return r.run.departing || len(r.waiters) > 0 || r.state.Retry != nil && r.state.Retry.At > now()
}
