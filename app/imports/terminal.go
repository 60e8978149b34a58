package imports

import (
	"cmp"
	"context"
	"os"
	"slices"

	"reins/backends"
	"reins/thread"
)

// Leave closes a thread's session and marks the thread as away, with the command that resumes it in a terminal.
func (m *Importer) Leave(id string) error {
	t, err := m.Store.Thread(id)
	if err != nil {
		return err
	}
	if _, err := os.Stat(t.Workspace); err != nil {
		return thread.Problemf(thread.ProblemNotFound, "The folder `%s` is gone.", t.Workspace).WithRemedy("Put it back, then try again.")
	}
	env := m.Env()
	return m.Engine.Lend(id, func(agent, handle string) (string, error) {
		history, err := m.history(agent)
		if err != nil {
			return "", err
		}
		if _, found, err := find(history, env, handle); !found {
			return "", cmp.Or(err, error(thread.Problemf(thread.ProblemConflict, "The agent has no session of this thread to resume.").WithRemedy("Send it a message first.")))
		}
		return history.ResumeCommand(env, t.Workspace, handle), nil
	})
}

func (m *Importer) history(agent string) (backends.History, error) {
	backend, err := m.Agents.Backend(agent)
	if err != nil {
		return nil, err
	}
	traits := backend.Traits()
	if traits.History == nil {
		return nil, thread.Invalidf("%s cannot continue a thread in the terminal.", traits.Label)
	}
	return traits.History, nil
}

func find(history backends.History, env []string, handle string) (_ backends.Transcript, found bool, _ error) {
	transcripts, err := history.Transcripts(env)
	if i := slices.IndexFunc(transcripts, func(t backends.Transcript) bool { return t.Handle == handle }); i >= 0 {
		return transcripts[i], true, nil
	}
	return backends.Transcript{}, false, err
}

// CatchUp takes in the new turns of a thread that is away, and reports whether it is.
func (m *Importer) CatchUp(ctx context.Context, id string) (away bool, err error) {
	record, err := m.Store.Record(id)
	if err != nil || record.State.Away == nil {
		return false, err
	}
	agent := record.State.Away.Agent
	history, err := m.history(agent)
	if err != nil {
		return true, err
	}
	transcript, found, err := find(history, m.Env(), record.Sessions[agent].Handle)
	if !found {
		return true, err
	}
	return true, m.takeIn(ctx, session{transcript, agent}, &tally{})
}

// Return is CatchUp, after which the thread is no longer away, even if the turns could not be read.
func (m *Importer) Return(ctx context.Context, id string) error {
	away, err := m.CatchUp(ctx, id)
	if away {
		return cmp.Or(err, m.Engine.Reclaim(id))
	}
	return err
}
