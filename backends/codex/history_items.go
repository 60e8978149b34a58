package codex

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reins/backends"
	"reins/backends/transcripts"
	"reins/thread"
)

// pastItem is an item as a rollout spells it.
type pastItem struct {
	item
	Command  []string
	Output   string `json:"aggregated_output"`
	Code     *int   `json:"exit_code"`
	Source   string
	Duration struct{ Secs, Nanos int64 }
	Changes  map[string]struct {
		Type, Content string
		Diff          string `json:"unified_diff"`
		MovePath      string `json:"move_path"`
	}
}

func (r *reading) onItem(p record) {
	fields := p.Get("item")
	switch kind := fields.Get("type").Str; kind {
	case "UserMessage":
		r.addWords(p, joined(fields.Get("content.#.text"), "\n"), fields.Get("client_id").Str)
	case "AgentMessage":
		r.addText(p, thread.ItemAssistant, joined(fields.Get("content.#.text"), ""))
	case "Reasoning":
		r.addText(p, thread.ItemReasoning, cmp.Or(joined(fields.Get("summary_text"), paragraph), joined(fields.Get("raw_content"), paragraph)))
	case "Plan":
		r.addText(p, thread.ItemPlan, fields.Get("text").Str)
	case "SubAgentActivity", "CollabAgentToolCall":
		r.nest(r.calls[fields.Get("id").Str], cmp.Or(fields.Get("agent_thread_id").Str, fields.Get("receiver_thread_ids.0").Str))
	case "CommandExecution", "FileChange", "McpToolCall", "ImageView", "WebSearch", "ImageGeneration":
		r.onCallItem(p, decode[pastItem]([]byte(fields.Raw)))
	case "ContextCompaction", "Sleep", "HookPrompt", "FunctionCallOutput":
	default:
		transcripts.AddRaw(r.turn.Add(p.at, thread.Item{Kind: thread.ItemRaw, Text: cmp.Or(kind, "unknown")}), p.line)
	}
}

// onCallItem takes Codex's own account of a call, which is all there is of one that a script made.
func (r *reading) onCallItem(p record, it pastItem) {
	c := r.calls[it.ID]
	if c == nil || c.Call == nil {
		for _, other := range r.calls {
			other.hasItems = true
		}
		c = r.addCall(it.ID, cmp.Or(p.Get("started_at_ms").Int(), p.at), thread.ToolCall{Kind: thread.ToolOther, Name: it.Type, Title: it.Type})
	}
	tool := c.Call
	switch it.ExitCode = it.Code; it.Type {
	case "CommandExecution":
		*tool = withWords(*tool, it.Command, localPath(it.Cwd))
		if tool.Name = "exec_command"; it.Source == "user_shell" {
			*tool = *transcripts.OwnCommand(tool.Title, tool.Dir)
		}
		tool.Output, tool.ExitCode = it.Output, it.Code
	case "FileChange":
		var changes []fileChange
		for path, past := range it.Changes {
			change := fileChange{Path: path, Diff: past.Diff + past.Content}
			change.Kind.Type, change.Kind.MovePath = past.Type, past.MovePath
			changes = append(changes, change)
		}
		slices.SortFunc(changes, func(a, b fileChange) int { return strings.Compare(a.Path, b.Path) })
		*tool = withChanges(*tool, changes)
	case "McpToolCall":
		tool.Kind, tool.Name, tool.Title, tool.Input = thread.ToolMCP, it.Server+"/"+it.Tool, it.Server+"/"+it.Tool, string(it.Arguments)
		tool.Output, c.Images = it.mcpResult()
	case "ImageView":
		tool.Kind, tool.Name, tool.Title, tool.Paths = thread.ToolRead, "view_image", localPath(it.Path), []string{localPath(it.Path)}
	case "WebSearch":
		tool.Kind, tool.Name, tool.Title, tool.URL = thread.ToolWeb, "web_search", cmp.Or(it.Query, it.Action.URL, "Web search"), it.Action.URL
	case "ImageGeneration":
		c.Images = []string{decode[string](it.Result)}
	}
	c.reported, r.turn.EndedAt = true, max(r.turn.EndedAt, p.at)
	tool.DurationMs = it.Duration.Secs*1000 + it.Duration.Nanos/int64(time.Millisecond)
	transcripts.AddRaw(c.PastItem, p.line)
	transcripts.Finish(c.PastItem, it.outcome(), p.at)
}

// localPath reads a path that may be a file URL.
func localPath(text string) string {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "file" {
		return text
	}
	if drive := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(drive) != "" {
		return filepath.FromSlash(drive)
	}
	return address.Path
}

// nest reads what a subagent did for this turn, unless an earlier call of the turn holds that.
func (r *reading) nest(c *pastCall, agent string) {
	path := r.files[r.newest[agent]]
	if c == nil || c.Call == nil || c.Call.Kind != thread.ToolAgent || path == "" || slices.Contains(r.above, path) {
		return
	}
	for _, other := range r.calls {
		if other.agent == agent {
			return
		}
	}
	c.agent = agent
	subagent := &reading{archive: r.archive, ctx: r.ctx, report: r.report, at: r.at, above: slices.Clone(r.above), rootTurn: cmp.Or(r.root, r.turn.Key)}
	subagent.take = func(work *backends.PastTurn) error {
		if work.StartedAt < r.turn.StartedAt { // It was handed the conversation so far.
			return nil
		}
		r.turn.Nest(c.PastItem, work)
		outcome, last := thread.OutcomeInterrupted, work.Items[len(work.Items)-1]
		if c.reported, c.Call.DurationMs = true, 0; last.Problem != nil {
			outcome, c.Call.Output = thread.OutcomeFailed, last.Problem.Message
		} else if work.Status == thread.TurnCompleted {
			outcome, c.Call.Output = thread.OutcomeOK, last.Text
		}
		transcripts.Finish(c.PastItem, outcome, work.EndedAt)
		return nil
	}
	if err := subagent.read(path); err != nil && r.ctx.Err() == nil {
		r.report(backends.Flaw{Path: path, Cause: err.Error()})
	}
}
