package conversation

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"reins/backends/diffs"
	"reins/backends/native/compaction"
	"reins/backends/native/journal"
	"reins/backends/native/llm"
	"reins/backends/native/tools"
	"reins/backends/redact"
	"reins/thread"
)

// Finished is a call that has its result.
type Finished struct {
	Call   llm.Part
	Record thread.ToolCall
	// Item is the Seq of the call's item, or 0.
	Item   int64
	Result tools.Result
	Quote  string
	// Desk is set if the call changed it.
	Desk *journal.Desk
}

type earlier struct {
	item int64
	text string
}

// Below these sizes, in bytes, a result is cheaper to read again than a reference or a diff is to follow.
const (
	worthAReference = 200
	worthADiff      = 600
)

// Record adds and returns a call's result: redacted, cut to size, and shortened if the model knows most of it.
func (c *Conversation) Record(f Finished, redactor *redact.Redactor) (llm.Part, error) {
	gap := fmt.Sprintf("the middle is left out; recall item %d has it", f.Item)
	limit := c.LongestResult()
	shown := f.Result.Text
	if !f.Result.Redacted {
		// The wider first cut spares the redactor megabytes, and the second removes any secret that it split.
		shown = redactor.Redact(thread.Ends(shown, 4*limit, gap))
	}
	shown = cmp.Or(strings.ToValidUTF8(thread.Ends(shown, limit, gap), "\uFFFD"), "(no output)")

	text := shown
	if f.Result.Repeatable && len(f.Result.Images) == 0 {
		plain := shown
		if f.Result.Redacted && len(f.Result.Text) <= limit {
			plain = cmp.Or(f.Result.Plain, shown)
		}
		text = cmp.Or(c.shorten(f, plain), shown)
	}
	entry := journal.Entry{
		Message: resultMessage(f.Call, text, f.Result.Failed, f.Result.Images),
		Item:    f.Item, Seen: f.Result.Seen, Desk: f.Desk, Quote: f.Quote,
	}
	if evidence := compaction.EvidenceOf(f.Record, f.Result.Failed, f.Item, redactor.Redact); evidence != nil {
		if evidence.Text == "" && text != shown {
			evidence.Text = shown
		}
		entry.Evidence = evidence
	}
	return entry.Message.Parts[0], c.Add(entry)
}

// LongestResult gives a result an eighth of the window, and those of one step three eighths
// together, so that the model sees them before a compaction takes them away.
func (c *Conversation) LongestResult() int {
	eighth := int(float64(c.Setup.Model.Window) * journal.BytesPerToken / 8)
	if eighth == 0 {
		return tools.Longest
	}
	left := 3 * eighth
	for _, message := range c.sinceReply() {
		left -= len(message.Parts[0].Text)
	}
	return max(2000, min(tools.Longest, eighth, left))
}

// shorten returns what to say in place of a result that is the same as the last time, or nearly; else "".
func (c *Conversation) shorten(f Finished, plain string) string {
	key := f.Call.Tool + canonical(f.Call.Text)
	before, repeated := c.earlier[key]
	if repeated && before.text == plain && len(plain) >= worthAReference {
		return fmt.Sprintf("[Unchanged: the same result as when you last made this call (item %d).]", before.item)
	}
	if c.earlier == nil {
		c.earlier = map[string]earlier{}
	}
	c.earlier[key] = earlier{f.Item, plain}
	if !repeated || len(plain) < worthADiff {
		return ""
	}
	patch := diffs.Between("", thread.FileUpdated, before.text, plain).Patch
	if len(patch) > len(plain)/3 {
		return ""
	}
	return fmt.Sprintf("[Nearly the same result as when you last made this call (item %d). The changes:]\n%s", before.item, patch)
}

// canonical makes arguments comparable. A description says why a call is made, not what it does.
func canonical(arguments string) string {
	var fields map[string]any
	_ = json.Unmarshal([]byte(arguments), &fields) // A call that ran had valid arguments.
	delete(fields, "description")
	encoded, _ := json.Marshal(fields)
	return string(encoded)
}

// Fingerprint is the text that two calls share if they did the same and got the same.
func (f Finished) Fingerprint() string { return f.Call.Tool + canonical(f.Call.Text) + f.Result.Text }

func resultMessage(call llm.Part, text string, failed bool, images []llm.Image) *llm.Message {
	return &llm.Message{Role: llm.User, Parts: []llm.Part{{Kind: llm.Result, ID: call.ID, Tool: call.Tool, Text: text, Failed: failed, Images: images}}}
}
