package thread

import "strings"

// TurnStatus is whether a turn runs, or how it ended.
type TurnStatus string

const (
	TurnRunning     TurnStatus = "running"
	TurnCompleted   TurnStatus = "completed"
	TurnFailed      TurnStatus = "failed"
	TurnInterrupted TurnStatus = "interrupted"
)

// Leaves returns the status of a thread whose last turn has this one, and which waits for nothing.
func (s TurnStatus) Leaves() Status {
	switch s {
	case TurnRunning:
		return StatusWorking
	case TurnFailed:
		return StatusFailed
	case TurnInterrupted:
		return StatusInterrupted
	}
	return StatusIdle
}

// Turn lasts from an input until the agent stops. It carries all that its folded form shows.
type Turn struct {
	// Number counts from 1.
	Number int `json:"number"`
	// Message is the id of the message that began the turn; empty when the harness began it.
	Message   string     `json:"message,omitempty"`
	Settings  Settings   `json:"settings"`
	Status    TurnStatus `json:"status"`
	StartedAt int64      `json:"startedAt"`
	EndedAt   int64      `json:"endedAt,omitempty"`
	Usage     Usage      `json:"usage"`
	// Spent divides Usage by model and time. Spend keeps the two in step.
	Spent []Spending `json:"spent,omitempty"`
	// Calls counts finished tool calls by kind.
	Calls  map[ToolKind]int `json:"calls,omitempty"`
	Failed int              `json:"failed,omitempty"`
	Denied int              `json:"denied,omitempty"`
	// Files are what the turn's edit calls changed, without patches. Once it has both checkpoints,
	// they are the first of all that changed, however that came about, and FilesTotal is set.
	Files      []FileDiff `json:"files,omitempty"`
	FilesTotal FilesTotal `json:"filesTotal,omitzero"`
	// TooLarge are the absolute paths of the first files that changed in the turn but are too large for a checkpoint.
	TooLarge []string `json:"tooLarge,omitempty"`
	// Checkpoints are the workspace's files around the turn.
	Checkpoints TurnCheckpoints `json:"checkpoints,omitzero"`
	// OmittedAt is when the turn was struck from what agents know; 0 while they know it.
	OmittedAt int64 `json:"omittedAt,omitempty"`
	// OverBudget means that it failed because a budget stopped it.
	OverBudget bool `json:"overBudget,omitempty"`
	// Folded counts the items that folding hides.
	Folded int `json:"folded,omitempty"`
}

// Count adds a finished call to the turn's summary.
func (t *Turn) Count(call ToolCall) {
	if t.Calls == nil {
		t.Calls = map[ToolKind]int{}
	}
	t.Calls[call.Kind]++
	switch call.Outcome {
	case OutcomeFailed:
		t.Failed++
	case OutcomeDenied:
		t.Denied++
	case OutcomeOK:
		for _, diff := range call.FileDiffs() {
			t.countFile(diff)
		}
	}
}

func (t *Turn) countFile(diff FileDiff) {
	for i := range t.Files {
		if file := &t.Files[i]; file.Path == diff.Path {
			file.Added += diff.Added
			file.Removed += diff.Removed
			return
		}
	}
	diff.Patch = ""
	t.Files = append(t.Files, diff)
}

// Usage is tokens and money spent. The token counts do not overlap.
type Usage struct {
	Input      int64   `json:"input,omitempty"`
	CacheRead  int64   `json:"cacheRead,omitempty"`
	CacheWrite int64   `json:"cacheWrite,omitempty"`
	Output     int64   `json:"output,omitempty"`
	CostUSD    float64 `json:"costUsd,omitempty"`
	// Estimated means that Reins, not the harness, computed some of the cost.
	Estimated bool `json:"estimated,omitempty"`
	// Unpriced means that some tokens have no known price and are missing from the cost.
	Unpriced bool `json:"unpriced,omitempty"`
}

func (u *Usage) Add(more Usage) {
	u.Input += more.Input
	u.CacheRead += more.CacheRead
	u.CacheWrite += more.CacheWrite
	u.Output += more.Output
	u.CostUSD += more.CostUSD
	u.Estimated = u.Estimated || more.Estimated
	u.Unpriced = u.Unpriced || more.Unpriced
}

// Attachment is an image or another file kept in the data folder.
type Attachment struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	MediaType string `json:"mediaType"`
	Size      int64  `json:"size"`
	// Image is set for a checked PNG, JPEG, GIF or WebP that a model accepts.
	Image bool   `json:"image,omitempty"`
	Path  string `json:"path"`
}

// Message is what the user sent. It waits in the thread's queue until its turn.
type Message struct {
	ID          string       `json:"id"`
	Text        string       `json:"text"`
	Attachments []Attachment `json:"attachments,omitempty"`
	// Settings are those it was sent with; the thread takes them when its turn begins.
	Settings Settings `json:"settings"`
	// Via names what sent it, such as a schedule, if the user did not.
	Via string `json:"via,omitempty"`
}

// ViaReins marks a message that Reins wrote, which does not speak for the user.
const ViaReins = "Reins"

// ViaDelegation, followed by an agent's label, marks a task that the agent wrote.
const ViaDelegation = "Delegated by "

// Check refuses a message that cannot be sent.
func (m Message) Check() error {
	switch {
	case strings.TrimSpace(m.Text) == "" && len(m.Attachments) == 0:
		return Invalidf("The message is empty.")
	case len(m.Text) > LongestMessage:
		return Invalidf("The message is longer than %s.", Size(LongestMessage)).WithRemedy("Put the text in a file and name its path.")
	case len(m.Attachments) > MostAttachments:
		return Invalidf("The message has more than %d attachments.", MostAttachments).WithRemedy("Name their folder in the message instead.")
	}
	return nil
}
