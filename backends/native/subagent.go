package native

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/native/conversation"
	"reins/backends/native/llm"
	"reins/backends/native/loop"
	"reins/backends/native/shape"
	"reins/backends/native/tools"
	"reins/thread"
)

const (
	// deepest is how many levels of subagents there can be.
	deepest = 2
	// mostRepairs is how often a result that does not fit its schema is sent back.
	mostRepairs = 2
)

var agentTool = llm.Tool{
	Name:        "agent",
	Description: "Give a self-contained task to a subagent, which sees only the prompt, and get its report.",
	Schema: json.RawMessage(`{"type":"object","properties":{"title":{"type":"string"},"prompt":{"type":"string"},"read_only":{"type":"boolean"},` +
		`"background":{"type":"boolean"},"model":{"type":"string","description":"provider/model; mostly leave out"},` +
		`"schema":{"type":"object","description":"JSON Schema for the report"}},"required":["title","prompt"]}`),
}

type agentArgs struct {
	Title, Prompt, Model string
	ReadOnly             bool `json:"read_only"`
	Background           bool
	Schema               json.RawMessage
}

// role is what sets a subagent's session apart. The main agent's is zero.
type role struct {
	parent   *session
	depth    int
	readOnly bool
	// shape, if set, is that of its report.
	shape *shape.Shape
}

func (t *turn) agentTools() []tools.Tool {
	if t.depth == deepest {
		return nil
	}
	return []tools.Tool{tools.Checked(agentTool, t.runAgent).InParallel()}
}

// outOfRole reports whether a tool speaks for the whole thread, which a subagent does not.
func (t *turn) outOfRole(tool tools.Tool) bool {
	acts := func(own backends.Tool) bool { return own.Name == tool.Name && own.Judge != nil }
	return t.parent != nil && (slices.Contains([]string{"todo", "ask_user", "propose_plan", "memory"}, tool.Name) || slices.ContainsFunc(t.options.Tools, acts))
}

func (r role) roleNotes() []tools.Note {
	if r.parent == nil {
		return nil
	}
	text := "You are a subagent: the task comes from another agent, which sees only your last message. Make that a complete, brief report. " +
		"You cannot ask questions or propose a plan. Others may be changing files beside you, and your jobs end when you do."
	if r.shape != nil {
		text += " The report must be only JSON that fits this schema: " + r.shape.Text
	}
	return []tools.Note{{Label: "Role", Text: "<role>" + text + "</role>"}}
}

func (t *turn) runAgent(ctx context.Context, call *tools.Call) (result tools.Result, err error) {
	var args agentArgs
	decoder := json.NewDecoder(bytes.NewReader(call.Input))
	decoder.DisallowUnknownFields() // A misspelt read_only must not pass for none.
	if err := decoder.Decode(&args); err != nil {
		return result, fmt.Errorf("invalid arguments: %w", err)
	}
	call.Record.Kind, call.Record.Title = thread.ToolAgent, cmp.Or(thread.Headline(args.Title, 120), thread.Headline(args.Prompt, 120))
	r := role{parent: t.session, depth: t.depth + 1, readOnly: t.readOnly || args.ReadOnly}
	if strings.TrimSpace(args.Prompt) == "" {
		return result, errors.New("the prompt is empty")
	}
	if len(args.Schema) > 0 {
		if r.shape, err = shape.Parse(args.Schema); err != nil {
			return result, fmt.Errorf("the schema cannot be used: %w", err)
		}
	}
	because := ""
	if provider, _, _ := strings.Cut(t.model.Name(), "/"); args.Model != "" && !strings.HasPrefix(args.Model, provider+"/") && args.Model != t.cheaperModel() {
		because = "The subagent would send this work to another provider, for `" + thread.Headline(args.Model, 80) + "`."
	}
	if _, err := call.Insist(ctx, because); err != nil {
		return result, err
	}
	sub, err := t.newSubagent(ctx, call, r, args.Model)
	if err != nil {
		return result, err
	}
	if call.Record.Description = "On " + sub.model.Name(); r.readOnly {
		call.Record.Description += ", read-only"
	}
	work := func(ctx context.Context) (report string, err error) {
		err = thread.Safely(func() (err error) { report, err = sub.serve(ctx, args.Prompt); return err })
		return report, err
	}
	if args.Background && t.parent == nil {
		return t.crew.detach(call, work)
	}
	call.Show()
	select {
	case t.slots <- struct{}{}:
		defer func() { <-t.slots }()
		result.Text, err = work(ctx)
		return result, err
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

// newSubagent makes the one turn of a new session, which shares nothing with this turn that either may change.
func (t *turn) newSubagent(ctx context.Context, call *tools.Call, r role, model string) (*turn, error) {
	fresh, err := conversation.Open(t.options.SubagentJournal(t.host.Seq(call.Key)), "")
	if err != nil {
		return nil, err
	}
	s := t.newSession(t.options, nested{Host: t.host, key: call.Key, readOnly: r.readOnly}, fresh, new(*t.workspace))
	s.role = r
	settings := t.settings
	settings.Model = cmp.Or(model, t.cheaperModel(), t.model.Name())
	sub, err := s.newTurn(ctx, settings)
	if err != nil {
		return nil, fmt.Errorf("a subagent cannot use the model %s: %w", settings.Model, err)
	}
	sub.serverTools, sub.serverNotes = t.serverTools, t.serverNotes
	return sub, nil
}

// serve plays a subagent's turn and returns its report.
func (t *turn) serve(ctx context.Context, prompt string) (string, error) {
	defer t.shell.Close()
	task := &llm.Message{Role: llm.User, Parts: []llm.Part{{Kind: llm.Text, Text: prompt}}}
	if err := cmp.Or(t.conversation.Hear(t.untold(t.standingNotes(), nil), task), t.setUp()); err != nil {
		return "", err
	}
	for repairs := 0; ; repairs++ {
		if err := loop.Run(ctx, t); err != nil {
			return "", cmp.Or(ctx.Err(), fmt.Errorf("the subagent failed: %w", t.problem(err)))
		}
		report := ""
		if last := t.conversation.Messages[len(t.conversation.Messages)-1]; last.Role == llm.Assistant {
			report = last.Said()
		}
		if t.shape == nil {
			return cmp.Or(report, "The subagent ended without a report."), nil
		}
		fitting, err := t.shape.Check(report)
		if err == nil {
			return fitting, nil
		}
		misfit := thread.Head(err.Error(), 1000)
		if repairs == mostRepairs {
			return "", fmt.Errorf("after %d attempts the subagent's report does not fit the schema: %s. It was:\n%s", repairs+1, misfit, thread.Head(report, 4000))
		}
		t.Warn("Your report does not fit the schema: " + misfit + ". Reply again, with only the corrected JSON.")
	}
}

// nested is a subagent's host. It puts its items under its call, and keeps it from speaking for the thread.
type nested struct {
	backends.Host
	key      string
	readOnly bool
}

func (n nested) Emit(event thread.Event) {
	switch e := event.(type) {
	case thread.ItemChanged:
		e.ParentKey = cmp.Or(e.ParentKey, n.key)
		n.Host.Emit(e)
	case thread.TextAdded, thread.ItemDropped, thread.RawKnown, thread.UsageAdded, thread.Retrying, thread.Heard:
		n.Host.Emit(event)
	}
}

func (n nested) Decide(ctx context.Context, p backends.Proposal) (thread.Answer, error) {
	p.ParentKey, p.ReadOnly = cmp.Or(p.ParentKey, n.key), p.ReadOnly || n.readOnly
	return n.Host.Decide(ctx, p)
}
