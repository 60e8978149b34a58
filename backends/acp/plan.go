package acp

import (
	"strings"

	"reins/thread"
)

// The agents' own plan modes are not used: OpenCode's lets commands write, and Gemini CLI's changes the mode by itself.
const (
	planNote = `<reins_mode>Plan mode is active. Read and search, but change nothing: edits and commands that write are refused.
When you know what to do, end your reply with the whole plan, in Markdown, between a line <proposed_plan> and a line </proposed_plan>.
The user then accepts it or asks for changes. If the message needs no plan, just answer.</reins_mode>`
	workNote = `<reins_mode>Plan mode is off. You may change files and run commands.</reins_mode>`
)

// modeNote tells the agent of a mode, if that is news. A reminder makes up for a compaction that dropped the note.
func (s *session) modeNote(mode thread.Mode, remind bool) string {
	before := s.planning
	switch s.planning = mode == thread.ModePlan; {
	case s.planning && (remind || !before):
		return planNote
	case before && !s.planning:
		return workNote
	}
	return ""
}

var proposedPlan = thread.Pattern(`(?ms)^<proposed_plan>(.*)</proposed_plan>`)

// proposePlan lifts a plan out of the turn's last reply and asks the user about it.
func (s *session) proposePlan(t *turn) {
	if t.reply == nil || t.mode != thread.ModePlan {
		return
	}
	match := proposedPlan().FindStringSubmatch(t.reply.String())
	if match == nil {
		return
	}
	if rest := strings.TrimSpace(strings.Replace(t.reply.String(), match[0], "", 1)); rest != "" {
		s.emit(thread.ItemChanged{Key: t.reply.key, Item: thread.Item{Kind: thread.ItemAssistant, Text: rest}})
	} else {
		s.emit(thread.ItemDropped{Key: t.reply.key})
	}
	key := s.newKey()
	s.emit(thread.ItemChanged{Key: key, Item: thread.Item{Kind: thread.ItemPlan, Text: strings.TrimSpace(match[1])}})
	s.emit(thread.ReplyWanted{Key: key})
	t.reply = nil
}
