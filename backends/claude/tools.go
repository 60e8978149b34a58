package claude

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends/paths"
	"reins/thread"
)

// folders are what the harness resolves a tool's paths against.
type folders struct{ dir, home string }

// absolute reads a path as the harness does: trimmed, with ~ for the home folder.
func (f folders) absolute(path string) string {
	path = strings.TrimSpace(path)
	if rest, found := strings.CutPrefix(path, "~"); found && (rest == "" || rest[0] == '/' || rest[0] == filepath.Separator) {
		return filepath.Join(f.home, rest)
	}
	return paths.Absolute(f.dir, path)
}

// describe turns a use of a tool into the call that the policy judges.
func describe(name string, input object, at folders) thread.ToolCall {
	call := thread.ToolCall{Kind: thread.ToolOther, Name: name, Input: input.encode(), Outcome: thread.OutcomeRunning}
	touch := func(kind thread.ToolKind, key string) {
		call.Kind, call.Title = kind, at.absolute(input.text(key))
		call.Paths = []string{call.Title}
	}
	switch server, isMCP := strings.CutPrefix(name, "mcp__"); {
	case isMCP:
		call.Kind, call.Name = thread.ToolMCP, strings.Replace(server, "__", "/", 1)
		call.Title = call.Name
	case name == skillTool: // Named in full, so that a rule covers one skill.
		call.Name += "/" + strings.TrimPrefix(input.text("skill"), "/")
		call.Title = call.Name
	case input.text("command") != "" || name == "Bash":
		call.Kind, call.Title, call.Description, call.Dir = thread.ToolShell, input.text("command"), input.text("description"), at.dir
	case name == "Read":
		touch(thread.ToolRead, "file_path")
	case name == "Edit", name == "Write":
		touch(thread.ToolEdit, "file_path")
	case name == "NotebookEdit":
		touch(thread.ToolEdit, "notebook_path")
	case name == "Grep", name == "Glob":
		touch(thread.ToolSearch, "path")
		call.Title = input.text("pattern")
		if name == "Glob" {
			call.Paths = []string{globRoot(call.Title, folders{call.Paths[0], at.home})}
		}
	case name == "WebFetch":
		call.Kind, call.Title, call.URL, call.Description = thread.ToolWeb, input.text("url"), input.text("url"), input.text("prompt")
	case name == "WebSearch":
		call.Kind, call.Title = thread.ToolWeb, input.text("query")
	case name == "Agent", name == "Task":
		call.Kind, call.Title, call.Description = thread.ToolAgent, input.text("description"), input.text("subagent_type")
	default:
		call.Title = titleOf(input)
	}
	call.Title = cmp.Or(call.Title, name)
	return call
}

// globRoot is the folder that a pattern searches, which an absolute pattern or ".." can move.
func globRoot(pattern string, at folders) string {
	if i := strings.IndexAny(pattern, "*?[{"); i >= 0 {
		fixed, _ := filepath.Split(pattern[:i])
		pattern = fixed + strings.Repeat("../", strings.Count(pattern[i:], ".."))
	}
	return at.absolute(pattern)
}

// titleOf picks the object of a tool that has no kind of its own.
func titleOf(input object) string {
	for _, key := range []string{"description", "summary", "name", "uri", "url", "host", "path", "query", "task_id", "prompt"} {
		if text := input.text(key); text != "" {
			return text
		}
	}
	return ""
}

const (
	questionTool  = "AskUserQuestion"
	planTool      = "ExitPlanMode"
	enterPlanTool = "EnterPlanMode"
)

var bookkeepingTools = []string{"TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TodoWrite", "TaskOutput", "TaskStop", "ToolSearch", "ListAgents", enterPlanTool}

// isBookkeeping reports whether a call touches nothing but the harness's own notes and tasks: its
// checklist, a plan in its plans folder, or output that it set aside in this session.
func isBookkeeping(call thread.ToolCall, configDir, sessionID string) bool {
	if call.Kind != thread.ToolRead && call.Kind != thread.ToolEdit {
		return call.Kind == thread.ToolOther && slices.Contains(bookkeepingTools, call.Name)
	}
	path := call.Paths[0]
	if isLink(path) {
		return false
	}
	if filepath.Dir(path) == filepath.Join(configDir, "plans") && filepath.Ext(path) == ".md" {
		return true
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	return call.Kind == thread.ToolRead && err == nil && filepath.Base(filepath.Dir(folder)) == sessionID &&
		slices.Contains([]string{"tool-results", "tasks"}, filepath.Base(folder))
}
