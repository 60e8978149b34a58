package claude

import (
	"cmp"
	"maps"
	"strings"

	"reins/backends"
	"reins/backends/diffs"
	"reins/backends/transcripts"
	"reins/thread"
)

// pastCall is a call of a transcript that has no result yet.
type pastCall struct {
	call
	// item is nil for bookkeeping.
	item *backends.PastItem
}

type pastResult struct {
	toolResult
	AgentID, Plan string
	Answers       map[string]string
}

func (r *reading) onCall(e *entry, use block) {
	c := &pastCall{call: call{ToolCall: describe(use.Name, use.Input, folders{cmp.Or(e.Cwd, r.dir), homeDir(r.env)}), key: use.ID, input: use.Input}}
	r.calls[use.ID] = c
	switch {
	case use.Name == questionTool:
		c.item = r.turn.Add(e.at, thread.Item{Kind: thread.ItemQuestion, Questions: questionsOf(use.Input)})
	case use.Name == planTool:
		c.item = r.turn.Add(e.at, thread.Item{Kind: thread.ItemPlan, Text: use.Input.text("plan")})
	case use.Name == "TodoWrite":
		r.checklist = todosOf(use.Input)
	case !isBookkeeping(c.ToolCall, configDir(r.env), r.id):
		c.item = r.turn.Add(e.at, thread.Item{Kind: thread.ItemTool, Call: &c.ToolCall})
		transcripts.AddRaw(c.item, e.line)
		r.nest(c, use.ID)
	}
}

// nest reads the subagent that a call started, if it did.
func (r *reading) nest(c *pastCall, id string) {
	path := r.subagents[id]
	if path == "" {
		return
	}
	maps.DeleteFunc(r.subagents, func(_, other string) bool { return other == path })
	c.Kind = thread.ToolAgent
	err := r.read(path, true, func(work *backends.PastTurn) error {
		r.turn.Nest(c.item, work)
		return nil
	})
	if err != nil && r.ctx.Err() == nil {
		r.report(backends.Flaw{Path: path, Cause: err.Error()})
	}
}

func (r *reading) onResult(e *entry, outcome block) {
	c, result, text := r.calls[outcome.ToolUseID], e.ToolUseResult, outcome.Content.text()
	if delete(r.calls, outcome.ToolUseID); c == nil || c.item == nil {
		return
	}
	r.turn.EndedAt = max(r.turn.EndedAt, e.at)
	for i, question := range c.item.Questions {
		if answer := result.Answers[question.Text]; answer != "" {
			c.item.Questions[i].Answer = []string{answer}
		}
	}
	if c.item.Call == nil {
		c.item.Text = cmp.Or(result.Plan, c.item.Text)
		return
	}
	transcripts.AddRaw(c.item, e.line)
	r.nest(c, result.AgentID)
	switch {
	case outcome.IsError:
		meta := resultMeta{NotRun: e.ToolDenialKind}
		if e.ToolDenialBeforeRun || e.PermissionDecision.Decision == "reject" || e.ToolDenialKind == "" && strings.HasPrefix(text, "The user doesn't want") {
			meta = resultMeta{RefusedBy: "harness"}
		}
		transcripts.Finish(c.item, c.fail(text, meta), e.at)
	case result.BackgroundTask != "" || result.Status == "async_launched":
		c.Background = true
		if ending := r.outline.endings[c.key]; ending != "" {
			status := cmp.Or(taskOutcomes[strings.Replace(tagged(ending, "status"), "killed", "stopped", 1)], thread.OutcomeOK)
			c.endTask(status, tagged(ending, "output-file"), cmp.Or(tagged(ending, "result"), tagged(ending, "summary")))
			transcripts.Finish(c.item, status, e.at)
		}
	default:
		c.item.Images = outcome.Content.images()
		transcripts.Finish(c.item, c.succeed(text, result.toolResult), e.at)
	}
	if c.Kind == thread.ToolEdit && c.Diffs == nil {
		c.Diffs = []thread.FileDiff{askedEdit(c.Name, c.Paths[0], c.input)}
	}
}

// askedEdit is an edit as far as its input tells, since the file has changed since.
func askedEdit(name, path string, input object) thread.FileDiff {
	if name == "Write" {
		return diffs.Between(path, thread.FileAdded, "", input.text("content"))
	}
	return diffs.Between(path, thread.FileUpdated, asLines(input.text("old_string")), asLines(input.text("new_string")+input.text("new_source")))
}
