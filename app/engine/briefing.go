package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reins/store"
	"reins/thread"
)

// Briefing says what a session has missed.
type Briefing struct {
	ThreadID string
	// From is the agent that has the thread, if any, and To the one that is to be told.
	From, To string
	// Through is the Seq of the last item to tell of, and Prompt that of the message which goes with the briefing.
	Through, Prompt int64
	// Fresh means that the session knows nothing of the thread. Else Knows is as in store.Session.
	Fresh bool
	Knows int64
	// Rewound is as in store.Session.
	Rewound bool
	// Untold are the Seqs of the user's own commands and messages, and of the notices, that the session has not had.
	Untold []int64
	Edit   *store.Edit
	// Window is in tokens, or 0. Env holds keys that must not be passed on.
	Window    int64
	Env       []string
	Checklist []thread.ChecklistStep
}

func (r *runner) briefing(to string) Briefing {
	kept := r.sessions[to]
	b := Briefing{
		ThreadID: r.id, From: r.state.Agent, To: to, Fresh: kept.Handle == "", Knows: kept.Knows, Edit: kept.Edit, Rewound: kept.Rewound,
		Untold: slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept.Untold, r.untold)))),
		Window: r.fill(to).Window, Checklist: r.state.Checklist,
	}
	if s := r.session; s != nil && s.name() == to {
		b.Fresh = s.fresh
	}
	return b
}

// fill is how full an agent's context was last known to be.
func (r *runner) fill(backend string) thread.ContextFill {
	if backend == r.state.Agent {
		return r.state.Context
	}
	return r.sessions[backend].Context
}

// Briefing returns what an agent has missed so far, short of what is still being written.
func (e *Engine) Briefing(id, backend string) (b Briefing, err error) {
	err = e.with(id, func(r *runner) error {
		b = r.briefing(backend)
		b.Through = r.lastSeq
		for seq := range r.open {
			if !r.inBackground(seq) {
				b.Through = min(b.Through, seq-1)
			}
		}
		return r.save()
	})
	return b, err
}

// EditHandoff keeps the user's version of the next handoff to an agent, or with nil forgets it.
func (e *Engine) EditHandoff(id, backend string, edit *store.Edit) error {
	return e.with(id, func(r *runner) error {
		if edit != nil && backend == r.state.Agent && !r.state.Stale {
			return thread.Problemf(thread.ProblemConflict, "That handoff has already gone.").WithRemedy("Send what you wanted to add as a message.")
		}
		if line, err := e.config.Store.Line(id); err != nil {
			return err
		} else if edit != nil && edit.Covers.Line != line {
			return thread.Problemf(thread.ProblemConflict, "The thread has been rewound since this handoff was written.").WithRemedy("Copy what you want to keep, and open the handoff again.")
		}
		r.keep(backend, func(kept *store.Session) { kept.Edit = edit })
		r.userActed()
		return nil
	})
}

// handover is how things stood before a session was briefed.
type handover struct {
	session  *session
	fresh    bool
	sessions map[string]store.Session
	state    thread.State
	untold   []int64
	// marker is the Seq of the item that shows the handoff, if there was one.
	marker int64
	// through is as in Briefing.
	through int64
}

// brief puts what the session has missed ahead of a message, and makes its agent the thread's.
func (r *runner) brief(s *session, departure *Departure) (*handover, error) {
	name := s.name()
	b := r.briefing(name)
	b.Through, b.Prompt, b.Window, b.Env = departure.through, departure.prompt, departure.Window, departure.Options.Env
	if err := r.save(); err != nil {
		return nil, err
	}
	text, isHandoff, err := r.config.Brief(b)
	if err != nil {
		return nil, err
	}
	h := &handover{session: s, fresh: s.fresh, sessions: maps.Clone(r.sessions), state: r.state, untold: r.untold, through: b.Through}
	if text = strings.TrimSpace(text); isHandoff {
		from := cmp.Or(b.From, name)
		handoff := thread.Handoff{From: from, To: name, Rebuilt: b.Fresh && (from == name || r.sessions[name].Lost), Edited: b.Edit != nil}
		handoff.Rewound = handoff.Rebuilt && b.Rewound
		h.marker = r.addItem(thread.Item{Kind: thread.ItemHandoff, Text: text, Handoff: &handoff})
	}
	departure.Input.Background = strings.TrimSpace(text + "\n\n" + departure.Input.Background)

	r.leaveBehind(name, b.Prompt, append(slices.Clone(r.untold), b.Prompt))
	r.state.Context, r.state.Agent, r.state.Stale = r.fill(name), name, false
	r.keep(name, func(kept *store.Session) {
		*kept = store.Session{Handle: cmp.Or(s.handle, kept.Handle), Account: kept.Account}
	})
	s.fresh, r.untold = false, nil
	r.stateChanged()
	return h, nil
}

// leaveBehind notes that the thread goes on, after an item, without the sessions of all agents but one.
func (r *runner) leaveBehind(but string, knows int64, untold []int64) {
	for name, kept := range r.sessions {
		if name != but && kept.Knows == 0 {
			kept.Knows, kept.Untold, kept.Context = knows, untold, r.fill(name)
			r.sessions[name] = kept
		}
	}
}

// takeBack undoes a briefing that the harness refused.
func (r *runner) takeBack(h *handover) {
	if h.marker != 0 {
		r.dropItem(h.marker)
	}
	h.session.fresh, r.sessions, r.untold = h.fresh, h.sessions, slices.Concat(h.untold, r.untold)
	r.state.Agent, r.state.Stale, r.state.Context = h.state.Agent, h.state.Stale, h.state.Context
	r.stateChanged()
	r.recordChanged()
}

// owe notes a notice, or a command of the user's that began earlier and has now ended, for every agent.
func (r *runner) owe(seq int64) {
	r.untold = append(r.untold, seq)
	for name, kept := range r.sessions {
		if kept.Knows >= seq {
			r.keep(name, func(kept *store.Session) { kept.Untold = append(slices.Clone(kept.Untold), seq) })
		}
	}
}
