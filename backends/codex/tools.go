package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"reins/backends/diffs"
	"reins/backends/paths"
	"reins/backends/transcripts"
	"reins/thread"
)

const (
	shellTool = "Bash"
	patchTool = "apply_patch"
	titleMax  = 80
)

// namespace matches what Codex puts, with no separator, before the name of one of its own tools.
var namespace = thread.Pattern(`^(collaboration|multi_agent_v1|message_user|goals|clock)_*`)

// bookkeeping tools touch nothing but the conversation.
var bookkeeping = []string{
	"update_plan", "request_user_input", "request_user_input_async", "send_message_to_user_async", "tool_search",
	"wait", "sleep", "curr_time", "get_goal", "update_goal",
	"wait_agent", "list_agents", "list_agent_models", "send_message", "interrupt_agent", "close_agent", "resume_agent",
}

func isBookkeeping(tool string) bool {
	return slices.Contains(bookkeeping, namespace().ReplaceAllString(tool, ""))
}

// normalize makes a hook's call one that the policy can judge, and also returns its command or patch.
func normalize(hook hookCall, home string) (tool thread.ToolCall, script string, ok bool) {
	input := decode[struct {
		Command, Path, Message, Target, Server, URI string
		TaskName                                    string `json:"task_name"`
	}](hook.Input)
	resolve := func(path string) string {
		if rest, found := strings.CutPrefix(path, "~/"); found && home != "" {
			return filepath.Join(home, rest)
		}
		return paths.Absolute(hook.Dir, path)
	}
	name := namespace().ReplaceAllString(hook.Tool, "")
	tool = thread.ToolCall{Kind: thread.ToolOther, Name: name, Title: name, Input: string(hook.Input), Outcome: thread.OutcomeRunning}
	switch name {
	case shellTool:
		if patch, only := patchInCommand(input.Command); only {
			return withDiffs(tool, diffs.ParsePatch(patch, resolve)), input.Command, true
		}
		tool.Kind, tool.Name, tool.Title, tool.Dir = thread.ToolShell, "exec_command", input.Command, hook.Dir
		return tool, input.Command, input.Command != ""
	case patchTool:
		tool = withDiffs(tool, diffs.ParsePatch(input.Command, resolve))
		return tool, input.Command, len(tool.Paths) > 0
	case "view_image":
		tool.Kind, tool.Title, tool.Paths = thread.ToolRead, resolve(input.Path), []string{resolve(input.Path)}
		return tool, "", input.Path != ""
	case "spawn_agent", "followup_task", "send_input":
		tool.Kind, tool.Title = thread.ToolAgent, cmp.Or(input.TaskName, thread.Headline(input.Message, titleMax), input.Target, name)
	case "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		tool.Kind, tool.Name = thread.ToolMCP, cmp.Or(input.Server, "codex")+"/"+name
		tool.Title = cmp.Or(input.URI, tool.Name)
	default:
		if qualified, found := strings.CutPrefix(name, "mcp__"); found {
			tool.Kind, tool.Name = thread.ToolMCP, strings.Replace(qualified, "__", "/", 1)
			tool.Title = tool.Name
		}
	}
	return tool, "", true
}

// withCommand takes a command as Codex will run it. The shell around it is left out only if the policy
// reads that shell's language. The model picks among the system's shells, but cannot supply one.
func withCommand(tool thread.ToolCall, wrapped, dir string) thread.ToolCall {
	words, _ := shell.Fields(wrapped, func(string) string { return "" })
	command := cmp.Or(unwrap(words), wrapped)
	if command != strings.ReplaceAll(tool.Title, "\r\n", "\n") { // The parser drops a CR before a newline.
		tool.Title = command
	}
	tool.Kind, tool.Dir, tool.Paths, tool.Diffs = thread.ToolShell, cmp.Or(dir, tool.Dir), nil, nil
	return tool
}

// withWords is withCommand for a command that comes as its arguments.
func withWords(tool thread.ToolCall, words []string, dir string) thread.ToolCall {
	tool.Kind, tool.Title, tool.Dir, tool.Paths, tool.Diffs = thread.ToolShell, cmp.Or(unwrap(words), transcripts.Join(words...)), dir, nil, nil
	return tool
}

// unwrap returns the script that the words give to a shell whose language the policy reads, or "".
func unwrap(words []string) string {
	if len(words) == 3 && (words[1] == "-c" || words[1] == "-lc") && slices.Contains([]string{"sh", "bash", "zsh", "dash"}, filepath.Base(words[0])) {
		return words[2]
	}
	return ""
}
