package codex

import (
	"encoding/json"
	"strings"

	"reins/thread"
)

// sessionFlags is the source that Codex names for what we pass on its command line.
const sessionFlags = "sessionFlags"

// notification has the fields of every notification that we read.
type notification struct {
	ThreadID, ItemID, Delta string
	// Item is kept whole, as it may be of a type that we do not know.
	Item         json.RawMessage
	SummaryIndex int
	Turn         turn
	Status       json.RawMessage
	Run          hookRun
	Plan         []struct{ Step, Status string }
	TokenUsage   tokenUsage
	RateLimits   rateLimits
	Error        json.RawMessage
	WillRetry    bool
	RequestID    json.RawMessage
	Message      string
	ToModel      string
}

type turn struct {
	ID, Status string
	Error      turnError
}

func (t turn) status() thread.TurnStatus {
	switch {
	case t.Status == "interrupted":
		return thread.TurnInterrupted
	case t.Status == "failed" || t.Error.Message != "":
		return thread.TurnFailed
	}
	return thread.TurnCompleted
}

// hookRun is one run of a hook, ours or the user's.
type hookRun struct {
	ID, EventName, Source, SourcePath, Status string
	Entries                                   []struct{ Text string }
}

// callID is the id of the tool call that the hook ran for.
func (r hookRun) callID() string {
	_, id, _ := strings.Cut(r.ID, r.SourcePath+":")
	return id
}

// item has the fields of every item type that we read.
type item struct {
	Type, ID, Status string

	Text             string
	Summary, Content []string
	Questions        []struct {
		Title   string
		Options []string
	}

	Command, Cwd, AggregatedOutput string
	ExitCode                       *int
	Changes                        []fileChange

	Server, Tool string
	Arguments    json.RawMessage
	Result       json.RawMessage
	Error        struct{ Message string }

	Query, RevisedPrompt, Path string
	Action                     struct{ URL string }

	Kind, AgentThreadID, Model string
	ReceiverThreadIDs          []string
}

// outcome reads the status of a completed item.
func (it item) outcome() thread.Outcome {
	switch {
	case it.Status == "declined":
		return thread.OutcomeDenied
	case it.Status == "interrupted":
		return thread.OutcomeInterrupted
	case it.Status == "failed" || it.ExitCode != nil && *it.ExitCode != 0:
		return thread.OutcomeFailed
	}
	return thread.OutcomeOK
}

func textInput(text string) object { return object{"type": "text", "text": text} }

// orNull leaves an empty choice to Codex.
func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func encode(value object) string {
	text, _ := json.Marshal(value) // Ours hold only plain values.
	return string(text)
}
