package model

import (
	"encoding/json"
	"errors"
	"fmt"
)

// The replies that need no script.
const (
	PlainReply   = "This is a scripted reply."
	DefaultTitle = "Scripted title"
	Summary      = "Scripted summary of the conversation."
	NoMatch      = "[no match]"
)

// Script is what the model does once a user's text holds the marker.
type Script struct {
	// Marker is any text that no other prompt holds. If empty, one is made up.
	Marker string `json:"marker,omitempty"`
	// Title answers a request for a title of the marked prompt; empty means DefaultTitle.
	Title string `json:"title,omitempty"`
	Steps []Step `json:"steps"`
	// Reviews answer the reviewer of auto mode, by a text that only the call holds, and the judge of a goal likewise.
	Reviews map[string]Step `json:"reviews,omitempty"`
	// Window is the context's size in tokens, at four bytes of a request each. With it, usage
	// follows the request's size, and a larger request is turned away as the API would.
	Window int `json:"window,omitempty"`
	// Refuses turns away, with the message given, every request that has an entry of that role.
	Refuses map[Role]string `json:"refuses,omitempty"`
	// Compaction shapes the answer to the built-in harness's request for a summary, as by a gate or a failure.
	Compaction *Step `json:"compaction,omitempty"`
}

// Step is one reply: reasoning, then text, then tool calls. Any of its fields
// may be combined. Relative paths are taken from the harness's working folder.
type Step struct {
	// Think and Say stream word by word. "{{gate:NAME}}" in either holds the stream there.
	// "{{quote:PATTERN}}" in Say or a tool's Raw stands for what the pattern, or its
	// first group, matches in the last tool result, or else for NoMatch.
	Think string `json:"think,omitempty"`
	Say   string `json:"say,omitempty"`
	// Chunk, if set, is the number of characters in a delta.
	Chunk int `json:"chunk,omitempty"`
	// PaceMs is the pause before each delta.
	PaceMs int `json:"paceMs,omitempty"`
	// Clock names a list that takes the time at which each delta is written.
	Clock string `json:"clock,omitempty"`

	Shell string `json:"shell,omitempty"`
	// Background lets the step's command or subagent outlive the call.
	Background bool `json:"background,omitempty"`
	// Read is a path. Codex has no tool for it and runs cat.
	Read  string `json:"read,omitempty"`
	Write *Write `json:"write,omitempty"`
	Edit  *Edit  `json:"edit,omitempty"`
	// Checklist is the whole list. Later ones may change statuses and add to the end.
	Checklist []Todo `json:"checklist,omitempty"`
	// Question blocks in plan mode. In other modes it depends on the harness and its model.
	Question *Question `json:"question,omitempty"`
	// Plan is Markdown, and needs plan mode. The next step follows the user's answer.
	Plan     string    `json:"plan,omitempty"`
	Subagent *Subagent `json:"subagent,omitempty"`
	Tool     *Tool     `json:"tool,omitempty"`
	// WebSearch comes between the reasoning and the text, if the request offers the provider's own tool.
	WebSearch *WebSearch `json:"webSearch,omitempty"`
	// Calls are more tool calls of the same reply.
	Calls []Step `json:"calls,omitempty"`

	// Gate names a gate that holds the request before anything is answered.
	Gate string   `json:"gate,omitempty"`
	Fail *Failure `json:"fail,omitempty"`
	// Cut is how many attempts break off after their first delta.
	Cut int `json:"cut,omitempty"`
	// Truncated ends the reply at the output limit, halfway through the arguments of its last call.
	Truncated bool `json:"truncated,omitempty"`
	// Usage defaults to 100 tokens in and 10 out.
	Usage *Usage `json:"usage,omitempty"`
	Limit *Limit `json:"limit,omitempty"`
}

// Write creates or replaces a file.
type Write struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// Edit replaces whole lines, given without the last newline.
type Edit struct {
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// Todo is a line of a checklist. Its status is pending, active or done.
type Todo struct {
	Text   string `json:"text"`
	Status string `json:"status"`
}

// Question asks the user to pick one of two to four options.
type Question struct {
	Header  string   `json:"header,omitempty"`
	Text    string   `json:"text"`
	Options []string `json:"options"`
}

// Subagent starts an agent that plays steps of its own.
type Subagent struct {
	Description string `json:"description"`
	// Marker is its prompt. If empty, one is made up.
	Marker string `json:"marker,omitempty"`
	Steps  []Step `json:"steps"`
}

// Tool is a call by the harness's own name for the tool. "mcp__SERVER__TOOL" suits every harness.
type Tool struct {
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input,omitempty"`
	// Raw is sent in place of Input as it is, and need not be JSON.
	Raw string `json:"raw,omitempty"`
}

// Failure is an HTTP error in place of the reply.
type Failure struct {
	Status  int    `json:"status"`
	Message string `json:"message,omitempty"`
	// Type overrides the API's usual error type for the status.
	Type string `json:"type,omitempty"`
	// Code is the error's code on OpenAI's APIs.
	Code string `json:"code,omitempty"`
	// Times is how many attempts fail. With 0 all do, until the marker is registered again.
	Times int `json:"times,omitempty"`
	// RetryAfter is in seconds.
	RetryAfter int `json:"retryAfter,omitempty"`
}

// Usage is the tokens of a reply. The counts do not overlap.
type Usage struct {
	Input     int `json:"input"`
	CacheRead int `json:"cacheRead,omitempty"`
	Output    int `json:"output"`
}

// Limit is the five-hour rate-limit window that the reply's headers report.
type Limit struct {
	UsedPercent float64 `json:"usedPercent"`
	// ResetsAt is in Unix seconds.
	ResetsAt int64 `json:"resetsAt"`
}

// parts lists the step and the further calls in it.
func (s Step) parts() []Step {
	return append([]Step{s}, s.Calls...)
}

func (s Step) callsTool() bool {
	return s.Shell != "" || s.Read != "" || s.Write != nil || s.Edit != nil || s.Checklist != nil ||
		s.Question != nil || s.Subagent != nil || s.Tool != nil || len(s.Calls) > 0
}

func (s Script) check() error {
	if len(s.Steps) == 0 {
		return errors.New("the script has no steps")
	}
	for i, step := range s.Steps {
		if step.Say == "" && step.Plan == "" && step.Fail == nil && !step.callsTool() {
			return fmt.Errorf("step %d says nothing and calls nothing: a step is one whole reply, so put think and gate in the step they lead to", i+1)
		}
	}
	return nil
}
