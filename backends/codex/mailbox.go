package codex

import (
	"context"
	"slices"
	"strings"
	"time"
)

// closingMailWithin bounds what delivering the mail may add to a close.
const closingMailWithin = 2 * time.Second

// mailbox mirrors the subagents' reports that the main agent has not read. Codex holds
// them in memory only, and hands them over only between two steps of a turn.
type mailbox struct {
	// arrived came during the present step, and due before it.
	arrived, due []string
}

// endStep notes that the step has read what was due.
func (m *mailbox) endStep() { m.arrived, m.due = nil, m.arrived }

// deliverMail puts the unread reports in the thread's history, ahead of a turn or the session's end.
func (s *session) deliverMail(ctx context.Context) error {
	var unread []string
	s.locked(func() { unread, s.mail = slices.Concat(s.mail.due, s.mail.arrived), mailbox{} })
	return s.inject(ctx, strings.Join(unread, paragraph))
}
