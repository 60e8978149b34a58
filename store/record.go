package store

import "reins/thread"

// Record is what is kept of a thread beside its row and its items.
type Record struct {
	State thread.State `json:"state"`
	// Sessions holds one for each agent that has had the thread, by the backend's name.
	Sessions map[string]Session `json:"sessions,omitempty"`
	// Untold are the Seqs of the user's own commands and messages that no agent has heard of yet.
	Untold []int64 `json:"untold,omitempty"`
	// Unsettled means that work is under way which the next server must close or take up.
	Unsettled bool `json:"unsettled,omitempty"`
	// Partial, with Unsettled, means that the thread is still being imported, so the next server must delete it.
	Partial bool `json:"partial,omitempty"`
}

// Session is what is kept of one agent's context.
type Session struct {
	// Handle resumes it; empty when there is nothing to resume.
	Handle string `json:"handle,omitempty"`
	// Lost means that there was one, which could not be used.
	Lost bool `json:"lost,omitempty"`
	// Rewound means that there was one, which knew other turns than the thread now has.
	Rewound bool `json:"rewound,omitempty"`
	// Knows is the Seq of the last item that it knows, once the thread has gone on without it.
	// It is 0 for a session that is up to date.
	Knows int64 `json:"knows,omitempty"`
	// Untold are the Seqs, up to Knows, that it has not heard of.
	Untold  []int64            `json:"untold,omitempty"`
	Context thread.ContextFill `json:"context,omitzero"`
	Account *thread.Account    `json:"account,omitempty"`
	// Edit is the user's version of the next handoff to this agent.
	Edit *Edit `json:"edit,omitempty"`
}

// Edit is a handoff as the user rewrote it.
type Edit struct {
	Text   string          `json:"text"`
	Covers thread.Coverage `json:"covers"`
}

// Record returns a thread's record. Its Sessions are never nil.
func (s *Store) Record(id string) (Record, error) {
	// Older rows have one handle, which is of the thread's agent.
	row, err := first[struct {
		Record
		Handle string `json:"handle"`
	}](s, "SELECT data FROM records WHERE thread = ?", id)
	if row.Sessions == nil {
		row.Sessions = map[string]Session{}
	}
	if err != nil || row.Handle == "" {
		return row.Record, err
	}
	t, err := s.Thread(id)
	row.Sessions[t.Settings.Backend] = Session{Handle: row.Handle, Account: row.State.Account}
	return row.Record, err
}

// Unsettled returns the ids of threads whose work was under way when last saved.
func (s *Store) Unsettled() ([]string, error) {
	return all[string](s, "SELECT json_quote(thread) FROM records WHERE unsettled")
}

// Agents returns the settings with which each agent last took a turn of a thread, the latest last.
func (s *Store) Agents(threadID string) ([]thread.Settings, error) {
	return all[thread.Settings](s, `SELECT settings FROM (SELECT data -> 'settings' AS settings, max(number) AS last FROM turns
		WHERE thread = ? GROUP BY data ->> '$.settings.backend') ORDER BY last`, threadID)
}

// AgentOf returns the backend that took a turn, or "".
func (s *Store) AgentOf(threadID string, turn int) (string, error) {
	return first[string](s, "SELECT data -> '$.settings.backend' FROM turns WHERE thread = ? AND number = ?", threadID, turn)
}
