package handoff

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"reins/thread"
)

// Whose words an entry holds.
const (
	fromUser      = "user"
	fromAgent     = "you"
	fromPlan      = "your plan"
	fromOther     = "agent"
	fromOtherPlan = "plan"
	fromSummary   = "summary"
	fromReins     = "Reins"
	fromError     = "error"
)

// entry is one line of a handoff. As JSON, no text in it can pose as another line.
type entry struct {
	// Thread is set for an entry that comes from an earlier handoff.
	Thread string `json:"thread,omitempty"`
	Item   int64  `json:"item,omitempty"`
	Pinned bool   `json:"pinned,omitempty"`
	From   string `json:"from,omitempty"`
	// By names whoever said or did it, unless that is the reader.
	By          string            `json:"by,omitempty"`
	Status      thread.StepStatus `json:"status,omitempty"`
	Text        string            `json:"text,omitempty"`
	Attachments []string          `json:"attachments,omitempty"`
	File        string            `json:"file,omitempty"`
	Change      thread.FileChange `json:"change,omitempty"`
	Command     string            `json:"command,omitempty"`
	// Call is the tool and the title of any call but a command.
	Call     string         `json:"call,omitempty"`
	Outcome  thread.Outcome `json:"outcome,omitempty"`
	ExitCode *int           `json:"exitCode,omitempty"`
	Output   string         `json:"output,omitempty"`

	// passing marks what the agent said on its way to an answer.
	passing bool
	// unread means that the texts are yet to be read from the item.
	unread bool
}

// entryOf returns an entry with neither From nor Outcome for an item that no handoff holds.
func entryOf(item thread.Item, redact func(string) string) entry {
	e := entry{Item: item.Seq, Pinned: item.Pinned, Text: item.Text}
	switch item.Kind {
	case thread.ItemUser:
		if e.From = fromUser; item.Via == thread.ViaReins {
			e.From = fromReins
		}
		for _, attachment := range item.Attachments {
			e.Attachments = append(e.Attachments, attachment.Path)
		}
	case thread.ItemAssistant:
		e.From, e.passing = fromAgent, item.Folds
	case thread.ItemPlan:
		e.From = fromPlan
	case thread.ItemCompaction:
		if item.Text != "" {
			e.From = fromSummary
		}
	case thread.ItemNotice:
		if item.Told {
			e.From = fromReins
		}
	case thread.ItemError:
		e.From, e.Text = fromError, item.Problem.Message
	case thread.ItemQuestion:
		var answers []string
		for _, question := range item.Questions {
			answers = append(answers, "Asked: "+question.Text+" Answer: "+strings.Join(question.Answer, ", "))
		}
		e.From, e.Text = fromUser, strings.Join(answers, "\n")
	}
	if call := item.Call; call != nil {
		e.Outcome, e.ExitCode, e.Output = call.Outcome, call.ExitCode, redact(ansi.Strip(call.Output))
		if call.Kind == thread.ToolShell {
			e.Command = redact(call.Title)
		} else {
			e.Call = call.Name + " " + redact(call.Title)
		}
	}
	e.Text = redact(e.Text)
	return e
}

func (e *entry) isReply() bool { return e.From == fromAgent || e.From == fromOther }
func (e *entry) isPlan() bool  { return e.From == fromPlan || e.From == fromOtherPlan }

// attribute names the agent whose words or call the entry holds. "" is the reader.
func (e *entry) attribute(by string) {
	reply, plan := fromAgent, fromPlan
	if by != "" {
		reply, plan = fromOther, fromOtherPlan
	}
	switch {
	case e.isReply():
		e.From = reply
	case e.isPlan():
		e.From = plan
	case e.Outcome == "" && e.From != fromSummary && e.From != fromError:
		return
	}
	e.By = by
}

func (e entry) String() string {
	line := thread.JSON(e) + "\n"
	if e.Outcome != "" {
		// A harness may put the handoff between tags, which no tool's output must close.
		return strings.ReplaceAll(line, "</", `<\/`)
	}
	return line
}

// within returns the line in at most so many bytes, with the middle of long texts cut, or "" if too little would be left.
func (e entry) within(size int) string {
	for longest := size; longest >= 60; longest = longest * 9 / 10 {
		cut := e
		for _, text := range []*string{&cut.Text, &cut.Command, &cut.Call, &cut.Output} {
			*text = thread.Ends(*text, longest, "cut")
		}
		if line := cut.String(); len(line) <= size {
			return line
		}
		if longest < size/2 {
			e.Attachments = nil
		}
	}
	return ""
}
