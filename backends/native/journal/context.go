package journal

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"reins/backends"
	"reins/backends/native/llm"
)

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
	// Notes maps each label to the newest text that had it.
	Notes map[string]string
	// Words and Evidence are the opening's, and then this context's own.
	Words    []string
	Evidence []Evidence
	// Step is the newest step of this context, or nil.
	Step *Step
	// Counted is the provider's count of the tokens up to the first CountedMessages messages, or 0.
	Counted         int64
	CountedMessages int
}

// BackgroundLabel marks what Reins puts ahead of a message, such as a handoff. It quotes the user, so it counts among their words.
const BackgroundLabel = "Background"

// IsNote reports whether a part is Reins' own, not something that was said in the thread.
func IsNote(part llm.Part) bool { return part.Label != "" && part.Label != BackgroundLabel }

// NoticeLabel marks a note that tells of an event, such as a stop.
const NoticeLabel = "Notice"

// ErrDamaged is a range that does not read as a context.
var ErrDamaged = errors.New("the journal is damaged")

// Replay adds up the entries from an opening to a later position.
func Replay(journal backends.Journal, since, end int64) (*Context, error) {
	entries, err := journal.Read(since, end)
	if _, garbled := errors.AsType[*json.SyntaxError](err); garbled {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	} else if err != nil {
		return nil, err
	}
	if len(entries) == 0 || int64(len(entries)) != end-since+1 {
		return nil, fmt.Errorf("%w: entries are missing between %d and %d", ErrDamaged, since, end)
	}
	c := &Context{End: since - 1}
	return c, c.read(entries)
}

func (c *Context) read(entries []json.RawMessage) error {
	for _, data := range entries {
		var entry Entry
		if err := json.Unmarshal(data, &entry); err != nil || c.Since == 0 && entry.Opening == nil {
			return fmt.Errorf("%w at entry %d", ErrDamaged, c.End+1)
		}
		c.apply(entry)
	}
	return nil
}

// Append writes entries to the journal, all or none, and applies them as they read back, so that a replay gives the same bytes.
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
	return c.read(encoded)
}

func (c *Context) apply(entry Entry) {
	c.End++
	if entry.Opening != nil {
		*c = Context{
			Since: c.End, End: c.End, Opening: *entry.Opening, Words: slices.Clip(entry.Opening.Words), Evidence: slices.Clip(entry.Opening.Evidence),
			Items: map[string]int64{}, Seen: map[string]string{}, Notes: map[string]string{},
		}
	}
	if entry.Setup != nil {
		c.Setup, c.Messages, c.Counted, c.CountedMessages = *entry.Setup, rewritten(c.Messages, entry.DropImages), 0, 0
	}
	if entry.Message != nil {
		c.addMessage(entry)
	}
	alone := c.Step != nil && c.Step.Alone                                  // Its count is not that of the context.
	searched := entry.Message != nil && entry.Message.Of(llm.Search) != nil // Its count adds up several readings of the context.
	if usage := entry.Usage; usage != nil && !alone && !searched && usage.Input+usage.CacheRead+usage.CacheWrite > 0 {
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

func (c *Context) addMessage(entry Entry) {
	c.Messages = append(c.Messages, entry.Message)
	for _, part := range entry.Message.Parts {
		switch {
		case IsNote(part):
			c.Notes[part.Label] = part.Text
		case part.Kind == llm.Text && entry.Message.Role == llm.User:
			c.Words = append(c.Words, part.Text)
		case part.Kind == llm.Result:
			c.Items[part.ID] = entry.Item
			if entry.Evidence != nil {
				evidence := *entry.Evidence
				evidence.Text = cmp.Or(evidence.Text, part.Text)
				c.Evidence = append(c.Evidence, evidence)
			}
		}
	}
	if entry.Quote != "" {
		c.Words = append(c.Words, entry.Quote)
	}
}

// rewritten returns the messages without all that was bound to the setup before.
func rewritten(messages []*llm.Message, dropImages bool) (kept []*llm.Message) {
	for _, message := range messages {
		var parts []llm.Part
		for _, part := range message.Parts {
			if dropImages && len(part.Images) > 0 {
				part.Images, part.Text = nil, part.Text+"[An image was removed: the model refused it.]"
				if part.Kind == llm.Picture {
					part.Kind, part.Label = llm.Text, "Removed image"
				}
			}
			if part.Kind == llm.Search && part.Text != "" {
				part = llm.Part{Kind: llm.Text, Text: part.Text}
			}
			if part.Opaque = nil; part.Kind != llm.Reasoning && part.Kind != llm.Search {
				parts = append(parts, part)
			}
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
		if step.Alone {
			request.Tools, request.Messages = nil, nil
		}
		if step.Model != nil {
			request.Model = *step.Model
		}
		if step.Aside != nil {
			request.Messages = append(request.Messages, step.Aside)
		}
	}
	return request
}
