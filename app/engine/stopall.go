package engine

// StopAll is Stop for a thread's background subagents too. They end with the session, since a harness
// that is asked to stop one tells the model so, in a new turn.
func (e *Engine) StopAll(id string) error {
	return e.with(id, func(r *runner) error {
		if r.tell(r.config.Stopped); r.state.HasSubagents() {
			r.halt("The agent was stopped, with all of its background work.")
		} else {
			r.stop()
		}
		return nil
	})
}
