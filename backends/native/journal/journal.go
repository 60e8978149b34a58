// Package journal is the built-in harness's session: an append-only list of all that its model
// was sent, from which the context at any step is rebuilt.
package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

// Entry is one thing that happened to a context. Fields that are set apply in their order.
type Entry struct {
	Opening *Opening `json:"opening,omitempty"`
	// Setup replaces the one before, and so ends the validity of all earlier reasoning.
	Setup   *Setup       `json:"setup,omitempty"`
	Message *llm.Message `json:"message,omitempty"`
	// Usage is the provider's count for the step that Message answers.
	Usage *thread.Usage `json:"usage,omitempty"`
	// Item is the Seq of the thread's item that holds the whole of a result.
	Item int64 `json:"item,omitempty"`
	// Seen maps the files that the agent has just read or written to hashes of their content.
	Seen map[string]string `json:"seen,omitempty"`
	Desk *Desk             `json:"desk,omitempty"`
	Step *Step             `json:"step,omitempty"`
}

// Opening begins an empty context: a session's first, or the one after a compaction.
type Opening struct {
	Session string `json:"session"`
	// Words are the user's messages from the contexts before, oldest first.
	Words []string `json:"words,omitempty"`
	// Evidence is the latest diffs, errors and test output from the contexts before.
	Evidence []Evidence `json:"evidence,omitempty"`
}

// Evidence is a call's outcome that a compaction keeps as it was.
type Evidence struct {
	Item  int64  `json:"item"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Setup is all of a request that precedes its messages.
type Setup struct {
	Model  llm.Model  `json:"model"`
	System string     `json:"system"`
	Tools  []llm.Tool `json:"tools,omitempty"`
}

// Desk is what the agent keeps beside its context. It outlives a compaction.
type Desk struct {
	Checklist  []thread.ChecklistStep `json:"checklist,omitempty"`
	Scratchpad string                 `json:"scratchpad,omitempty"`
	Plan       string                 `json:"plan,omitempty"`
}

// Step is one call of the model. Its request is the context from the opening at Since up to this entry.
type Step struct {
	Since  int64  `json:"since"`
	At     int64  `json:"at"`
	Effort string `json:"effort,omitempty"`
	// Aside ends this request and is in no later one, such as the request for a summary.
	Aside *llm.Message `json:"aside,omitempty"`
}

// Context is what a run of entries adds up to.
type Context struct {
	// Since is the position of the opening, and End that of the last entry.
	Since, End int64
	Opening    Opening
	Setup      Setup
	Messages   []*llm.Message
	// Items maps the id of a call to the Seq of its item.
	Items map[string]int64
	Seen  map[string]string
	Desk  Desk
	// Step is the newest step of this context, or nil.
	Step *Step
	// Counted is the provider's count of the tokens up to the first CountedMessages messages, or 0.
	Counted         int64
	CountedMessages int
}

// ErrDamaged is a range that does not read as a context.
var ErrDamaged = errors.New("the journal is damaged")

// Replay adds up the entries from an opening to a later position.
func Replay(journal backends.Journal, since, end int64) (*Context, error) {
	entries, err := journal.Read(since, end)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 || int64(len(entries)) != end-since+1 {
		return nil, fmt.Errorf("%w: entries are missing between %d and %d", ErrDamaged, since, end)
	}
	c := &Context{End: since - 1}
	for _, data := range entries {
		var entry Entry
		if err := json.Unmarshal(data, &entry); err != nil || c.Since == 0 && entry.Opening == nil {
			return nil, fmt.Errorf("%w at entry %d", ErrDamaged, c.End+1)
		}
		c.apply(entry)
	}
	return c, nil
}

// Append writes entries to the journal, all or none, and then applies them.
func (c *Context) Append(journal backends.Journal, entries ...Entry) (err error) {
	encoded := make([]json.RawMessage, len(entries))
	for i, entry := range entries {
		if encoded[i], err = json.Marshal(entry); err != nil {
			return err
		}
	}
	end, err := journal.Append(encoded...)
	if err != nil {
		return err
	}
	c.End = end - int64(len(entries))
	for _, entry := range entries {
		c.apply(entry)
	}
	return nil
}

func (c *Context) apply(entry Entry) {
	c.End++
	if entry.Opening != nil {
		*c = Context{Since: c.End, End: c.End, Opening: *entry.Opening, Items: map[string]int64{}, Seen: map[string]string{}}
	}
	if entry.Setup != nil {
		c.Setup, c.Messages, c.Counted, c.CountedMessages = *entry.Setup, withoutReasoning(c.Messages), 0, 0
	}
	if entry.Message != nil {
		c.Messages = append(c.Messages, entry.Message)
		if entry.Item != 0 {
			c.Items[entry.Message.Parts[0].ID] = entry.Item
		}
	}
	if usage := entry.Usage; usage != nil && usage.Input+usage.CacheRead+usage.CacheWrite > 0 {
		c.Counted, c.CountedMessages = usage.Input+usage.CacheRead+usage.CacheWrite+usage.Output, len(c.Messages)
	}
	maps.Copy(c.Seen, entry.Seen)
	if entry.Desk != nil {
		c.Desk = *entry.Desk
	}
	if entry.Step != nil {
		c.Step = entry.Step
	}
}

func withoutReasoning(messages []*llm.Message) (kept []*llm.Message) {
	for _, message := range messages {
		parts := slices.DeleteFunc(slices.Clone(message.Parts), func(part llm.Part) bool { return part.Kind == llm.Reasoning })
		for i := range parts {
			parts[i].Opaque = nil
		}
		if len(parts) > 0 {
			kept = append(kept, &llm.Message{Role: message.Role, Parts: parts})
		}
	}
	return kept
}

// Request returns the request of the step with which the context ends.
func (c *Context) Request() llm.Request {
	request := llm.Request{Model: c.Setup.Model, CacheKey: c.Opening.Session, System: c.Setup.System, Tools: c.Setup.Tools, Messages: slices.Clip(c.Messages)}
	if step := c.Step; step != nil {
		request.Effort = step.Effort
		if step.Aside != nil {
			request.Messages = append(request.Messages, step.Aside)
		}
	}
	return request
}
