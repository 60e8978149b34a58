package thread

// ToolKind is the harness-neutral kind of a tool call.
type ToolKind string

const (
	ToolShell  ToolKind = "shell"
	ToolRead   ToolKind = "read"
	ToolEdit   ToolKind = "edit"
	ToolSearch ToolKind = "search"
	ToolWeb    ToolKind = "web"
	ToolMCP    ToolKind = "mcp"
	ToolAgent  ToolKind = "agent"
	ToolOther  ToolKind = "other"
)

// Outcome is how a tool call went.
type Outcome string

const (
	OutcomeRunning     Outcome = "running"
	OutcomeOK          Outcome = "ok"
	OutcomeFailed      Outcome = "failed"
	OutcomeDenied      Outcome = "denied"
	OutcomeInterrupted Outcome = "interrupted"
)

// Decider is who allowed or denied a tool call.
type Decider string

const (
	ByUser    Decider = "user"
	ByRule    Decider = "rule"
	ByMode    Decider = "mode"
	ByGuard   Decider = "guard"
	ByHarness Decider = "harness"
	// ByReviewer is the model that auto mode consults.
	ByReviewer Decider = "reviewer"
)

// Sandbox says where a command of Reins' own harness runs.
type Sandbox string

const (
	SandboxInside  Sandbox = "inside"
	SandboxOutside Sandbox = "outside"
	// SandboxMissing means that none works on this machine.
	SandboxMissing Sandbox = "missing"
)

// ToolCall is a call in the form that the policy judges and the views show.
type ToolCall struct {
	Kind ToolKind `json:"kind"`
	// Name is the harness's name for the tool; for MCP it is "server/tool".
	Name string `json:"name"`
	// Title is the object of the call. For a shell call it is the whole command,
	// without the harness's own shell wrapper; else a path, pattern, URL, query or description.
	Title string `json:"title"`
	// Description is the agent's own word on what the call is for.
	Description string `json:"description,omitempty"`
	// Dir is the absolute folder that a command runs in; empty means the workspace.
	Dir string `json:"dir,omitempty"`
	// Sandbox is empty for a command that another harness runs.
	Sandbox Sandbox `json:"sandbox,omitempty"`
	// Blocked is set for a rerun outside the sandbox: the line by which the first run seems to have been blocked.
	Blocked string `json:"blocked,omitempty"`
	// Paths are the absolute paths that a read, edit or search touches, move targets included.
	Paths []string `json:"paths,omitempty"`
	// URL is what a web call fetches; empty for a web search.
	URL string `json:"url,omitempty"`
	// Paid names the model that charges for the call, which then needs a rule on its Name as well.
	Paid string `json:"paid,omitempty"`
	// Input is the tool's arguments as JSON.
	Input string `json:"input,omitempty"`
	// Output may hold ANSI colour codes.
	Output   string     `json:"output,omitempty"`
	Diffs    []FileDiff `json:"diffs,omitempty"`
	Outcome  Outcome    `json:"outcome"`
	ExitCode *int       `json:"exitCode,omitempty"`
	// DurationMs leaves out the wait for an approval. The engine measures it unless the harness does.
	DurationMs int64 `json:"durationMs,omitempty"`
	// Own means that the user ran it, not an agent.
	Own bool `json:"own,omitempty"`
	// Background means that the call may outlive its turn.
	Background bool    `json:"background,omitempty"`
	DecidedBy  Decider `json:"decidedBy,omitempty"`
	// Reason is why it was allowed or denied.
	Reason string `json:"reason,omitempty"`
	// Rule names the rule that decided, or that had the user asked.
	Rule string `json:"rule,omitempty"`
	// Checkpoint is the workspace just before a destructive command.
	Checkpoint Checkpoint `json:"checkpoint,omitempty"`
	// Delegate is the id of the thread to which the call gave a task.
	Delegate string `json:"delegate,omitempty"`
}

// FileDiffs are the diffs of files. Those of a call of the kind "other" show something else, such as memory, and have a title for a path.
func (c ToolCall) FileDiffs() []FileDiff {
	if c.Kind == ToolOther {
		return nil
	}
	return c.Diffs
}

// The names of Reins' own tools that read threads.
const (
	RecallTool  = "recall"
	HistoryTool = "search_history"
)

// DelegateTool is the name of Reins' own tool that gives a task to another agent.
const DelegateTool = "delegate"

// Recalls reports whether the call only repeats other items.
func (c *ToolCall) Recalls() bool { return c.Name == RecallTool || c.Name == HistoryTool }

// FileChange is what happened to a file.
type FileChange string

const (
	FileAdded   FileChange = "added"
	FileUpdated FileChange = "updated"
	FileDeleted FileChange = "deleted"
)

// FileDiff is the change to one file.
type FileDiff struct {
	// Path is absolute.
	Path    string     `json:"path"`
	MovedTo string     `json:"movedTo,omitempty"`
	Change  FileChange `json:"change"`
	// Patch is unified hunks, each led by its "@@" line, with no file header.
	Patch   string `json:"patch,omitempty"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
}
