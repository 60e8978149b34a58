package model

import (
	"regexp"
	"strconv"
)

var (
	planFile          = regexp.MustCompile(`(/\S+/plans/[\w-]+\.md)`)
	deferredTodoWrite = regexp.MustCompile(`(?m)^(TodoWrite)$`)
)

// claudeReplies puts steps in terms of Claude Code's tools.
func claudeReplies(steps []Step, request Request, before []Entry) []reply {
	tools := claudeTools{request: request}
	for _, entry := range before {
		if entry.Tool == "TaskCreate" {
			tools.earlierTasks++
		}
	}
	var replies []reply
	for _, step := range steps {
		next := reply{Step: step}
		for _, part := range step.parts() {
			next.calls = append(next.calls, tools.calls(part)...)
		}
		replies = append(replies, next)
		if step.Plan != "" {
			// ExitPlanMode reads the plan from its file, so that must be written a reply earlier.
			replies = append(replies, reply{calls: []toolCall{{"ExitPlanMode", object{}}}})
		}
	}
	return replies
}

type claudeTools struct {
	request Request
	// earlierTasks counts the checklist lines of earlier scripts, as their ids run on.
	earlierTasks int
	checklist    []Todo
}

func (c *claudeTools) calls(step Step) []toolCall {
	var calls []toolCall
	add := func(name string, input object) { calls = append(calls, toolCall{name, input}) }
	if step.Checklist != nil {
		calls = c.checklistCalls(step.Checklist)
	}
	if step.Read != "" {
		add("Read", object{"file_path": c.request.absolute(step.Read)})
	}
	if write := step.Write; write != nil {
		add("Write", object{"file_path": c.request.absolute(write.Path), "content": write.Content})
	}
	if edit := step.Edit; edit != nil {
		add("Edit", object{"file_path": c.request.absolute(edit.Path), "old_string": edit.Old, "new_string": edit.New})
	}
	if step.Shell != "" {
		add("Bash", object{"command": step.Shell, "run_in_background": step.Background})
	}
	if step.Question != nil {
		question := step.Question.wire()
		question["multiSelect"] = false
		add("AskUserQuestion", object{"questions": []object{question}})
	}
	if agent := step.Subagent; agent != nil {
		add("Agent", object{"description": agent.Description, "prompt": agent.Marker, "subagent_type": "general-purpose", "run_in_background": step.Background})
	}
	if step.Tool != nil {
		calls = append(calls, step.Tool.call())
	}
	if step.Plan != "" {
		add("Write", object{"file_path": c.request.find(planFile), "content": step.Plan})
	}
	return calls
}

func (c *claudeTools) checklistCalls(list []Todo) []toolCall {
	if c.request.offers("TodoWrite") || c.request.find(deferredTodoWrite) != "" {
		var todos []object
		for _, todo := range list {
			todos = append(todos, object{"content": todo.Text, "activeForm": todo.Text, "status": wireStatus[todo.Status]})
		}
		return []toolCall{{"TodoWrite", object{"todos": todos}}}
	}
	var calls []toolCall
	for i, todo := range list {
		if i == len(c.checklist) {
			c.checklist = append(c.checklist, Todo{todo.Text, "pending"})
			calls = append(calls, toolCall{"TaskCreate", object{"subject": todo.Text, "description": todo.Text}})
		}
		if c.checklist[i] != todo {
			c.checklist[i] = todo
			calls = append(calls, toolCall{"TaskUpdate", object{"taskId": strconv.Itoa(c.earlierTasks + i + 1), "status": wireStatus[todo.Status]}})
		}
	}
	return calls
}
