package model

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	mcpTool     = regexp.MustCompile(`^(mcp__.+?)__(.+)$`)
	notTaskName = regexp.MustCompile(`[^a-z0-9]+`)
)

// codexReplies puts steps in terms of Codex's tools.
func codexReplies(steps []Step, request Request) []reply {
	var replies []reply
	for _, step := range steps {
		next := reply{Step: step}
		if step.Plan != "" {
			next.Say = step.withPlan()
		}
		var waits []reply
		for _, part := range step.parts() {
			next.calls = append(next.calls, codexCalls(part, request)...)
			if part.Subagent != nil && !part.Background {
				// Codex's subagents all run in the background.
				waits = append(waits, reply{calls: []toolCall{{"collaboration.wait_agent", object{"timeout_ms": 600_000}}}})
			}
		}
		replies = append(append(replies, next), waits...)
	}
	return replies
}

func codexCalls(step Step, request Request) []toolCall {
	var calls []toolCall
	add := func(name string, input any) { calls = append(calls, inCodeMode(toolCall{name, input}, request)) }
	if step.Checklist != nil {
		var plan []object
		for _, todo := range step.Checklist {
			plan = append(plan, object{"step": todo.Text, "status": wireStatus[todo.Status]})
		}
		add("update_plan", object{"plan": plan})
	}
	if step.Read != "" {
		path, _ := syntax.Quote(step.Read, syntax.LangBash)
		add("exec_command", object{"cmd": "cat " + path})
	}
	if write := step.Write; write != nil {
		add("apply_patch", write.patch())
	}
	if edit := step.Edit; edit != nil {
		add("apply_patch", edit.patch())
	}
	if step.Shell != "" {
		wait := 600_000
		if step.Background {
			wait = 250
		}
		add("exec_command", object{"cmd": step.Shell, "yield_time_ms": wait})
	}
	if step.Question != nil {
		calls = append(calls, codexQuestion(*step.Question, request))
	}
	if agent := step.Subagent; agent != nil {
		name := notTaskName.ReplaceAllString(strings.ToLower(agent.Description), "_")
		calls = append(calls, toolCall{"collaboration.spawn_agent", object{"task_name": name, "message": agent.Marker, "fork_turns": "none"}})
	}
	if step.Tool != nil && step.Tool.Raw == "" && mcpTool.MatchString(step.Tool.Name) && request.offers("functions.exec") {
		add(step.Tool.Name, step.Tool.call().input)
	} else if step.Tool != nil {
		calls = append(calls, toolCall{mcpTool.ReplaceAllString(step.Tool.Name, "$1.$2"), step.Tool.call().input})
	}
	return calls
}

// inCodeMode wraps a call in JavaScript for the models that Codex offers its tools that way.
func inCodeMode(call toolCall, request Request) toolCall {
	if !request.offers("functions.exec") {
		return call
	}
	return toolCall{"exec", "// @exec: {\"yield_time_ms\": 600000}\ntext(await tools." + call.name + "(" + encode(call.input) + "))"}
}

func codexQuestion(question Question, request Request) toolCall {
	if request.offers("functions.request_user_input_async") && !request.Planning() {
		return toolCall{"request_user_input_async", object{"questions": []object{{"title": question.Text, "options": question.Options}}}}
	}
	wire := question.wire()
	wire["id"] = "question"
	return toolCall{"request_user_input", object{"questions": []object{wire}}}
}

func (w Write) patch() string { return patch("Add File: "+w.Path, prefixLines("+", w.Content)) }

func (e Edit) patch() string {
	return patch("Update File: "+e.Path, "@@\n"+prefixLines("-", e.Old)+prefixLines("+", e.New))
}

func patch(header, body string) string {
	return "*** Begin Patch\n*** " + header + "\n" + body + "*** End Patch\n"
}

func prefixLines(prefix, text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(prefix + strings.TrimSuffix(line, "\n") + "\n")
	}
	return lines.String()
}
