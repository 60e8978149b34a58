package engine

import "reins/thread"

// Still runs do while no turn can start; a message sent meanwhile waits in the queue. do may call the engine, but not Still.
// It waits for another Still of the thread, and fails with ProblemConflict while the agent works.
func (e *Engine) Still(id string, do func() error) error {
	var held *runner
	for held == nil {
		var other chan struct{}
		err := e.with(id, func(r *runner) error {
			if other = r.still; other != nil {
				return nil
			}
			err := r.checkIdle()
			if err == nil {
				held, r.still = r, make(chan struct{})
			}
			return err
		})
		if err != nil && held == nil {
			return err
		}
		if other != nil {
			<-other
		}
	}
	defer func() {
		held.mu.Lock()
		close(held.still)
		held.still = nil
		held.mu.Unlock()
		_ = e.with(id, func(r *runner) error { r.advance(); return nil }) // The thread may be gone.
	}()
	return do()
}

func (r *runner) checkMoving() error {
	if r.still != nil {
		return thread.Problemf(thread.ProblemConflict, "This thread is being rewound.").WithRemedy("Try again in a moment.")
	}
	return nil
}
