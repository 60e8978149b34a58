package model

import (
	"regexp"
	"strings"
)

// openCode reports whether the request offers OpenCode's tools, which has some names in common with the built-in harness.
func (r Request) openCode() bool { return r.offers("webfetch") }

// acpReplies puts steps in terms of an ACP agent's tools. Reins has such an agent write its plan in its reply.
func acpReplies(steps []Step, request Request, calls func(Step, Request) []toolCall) []reply {
	replies := make([]reply, len(steps))
	for i, step := range steps {
		if replies[i].Step = step; step.Plan != "" {
			replies[i].Say = step.withPlan()
		}
		for _, part := range step.parts() {
			replies[i].calls = append(replies[i].calls, calls(part, request)...)
		}
	}
	return replies
}

func (s Step) withPlan() string {
	return strings.TrimSpace(s.Say + "\n<proposed_plan>\n" + s.Plan + "\n</proposed_plan>")
}

var mcpName = regexp.MustCompile(`^mcp__(.+?)__(.+)$`)

func openCodeCalls(step Step, request Request) []toolCall {
	var calls []toolCall
	add := func(name string, input any) { calls = append(calls, toolCall{name, input}) }
	if step.Checklist != nil {
		var todos []object
		for _, todo := range step.Checklist {
			todos = append(todos, object{"content": todo.Text, "status": wireStatus[todo.Status], "priority": "medium"})
		}
		add("todowrite", object{"todos": todos})
	}
	if step.Read != "" {
		add("read", object{"filePath": step.Read})
	}
	if write := step.Write; write != nil && request.offers("apply_patch") {
		add("apply_patch", object{"patchText": write.patch()})
	} else if write != nil {
		add("write", object{"filePath": write.Path, "content": write.Content})
	}
	if edit := step.Edit; edit != nil && request.offers("apply_patch") {
		add("apply_patch", object{"patchText": edit.patch()})
	} else if edit != nil {
		add("edit", object{"filePath": edit.Path, "oldString": edit.Old, "newString": edit.New})
	}
	if step.Shell != "" {
		add("bash", object{"command": step.Shell})
	}
	if step.Question != nil {
		add("question", object{"questions": []object{step.Question.wire()}})
	}
	if agent := step.Subagent; agent != nil {
		add("task", object{"description": agent.Description, "prompt": agent.Marker, "subagent_type": "general"})
	}
	if step.Tool != nil {
		add(mcpName.ReplaceAllString(step.Tool.Name, "${1}_$2"), step.Tool.call().input)
	}
	return calls
}

func geminiCalls(step Step, _ Request) []toolCall {
	var calls []toolCall
	add := func(name string, input any) { calls = append(calls, toolCall{name, input}) }
	if step.Read != "" {
		add("read_file", object{"file_path": step.Read})
	}
	if write := step.Write; write != nil {
		add("write_file", object{"file_path": write.Path, "content": write.Content})
	}
	if edit := step.Edit; edit != nil {
		add("replace", object{"file_path": edit.Path, "instruction": "Edit it.", "old_string": edit.Old, "new_string": edit.New})
	}
	if step.Shell != "" {
		add("run_shell_command", object{"command": step.Shell})
	}
	if step.Tool != nil {
		add(mcpName.ReplaceAllString(step.Tool.Name, "mcp_${1}_$2"), step.Tool.call().input)
	}
	return calls
}
