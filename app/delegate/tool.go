package delegate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"reins/app/engine"
	"reins/backends"
	"reins/thread"
)

const description = "Give a task to another coding agent (%s) in this workspace, and get its answer. It costs the user money."

const schema = `{"type":"object","properties":{"agent":{"type":"string"},"prompt":{"type":"string"},"model":{"type":"string"},"read_only":{"type":"boolean"},` +
	`"handoff":{"type":"boolean","description":"Tell it what this thread has done"},"thread":{"type":"string","description":"An earlier delegate, to follow up"}%s}}`

// waitField is for a harness that has to ask again. Some take calls that are all the same for a loop.
const waitField = `,"wait":{"type":"integer","description":"Only when a result says so"}`

type args struct {
	Agent, Model, Prompt, Thread string
	ReadOnly                     *bool `json:"read_only"`
	Handoff                      bool
	Wait                         int
}

// onlyWaits reports whether the call gives no task.
func (a args) onlyWaits() bool { return a.Thread != "" && strings.TrimSpace(a.Prompt) == "" }

// tool is bound to one session of a caller.
type tool struct {
	*Delegates
	// caller is the thread's id, and label its agent's.
	caller, label string
	// env is that of the caller's turn, which its delegates get too.
	env []string
	// patience is as Traits.ToolWait.
	patience time.Duration
}

// Tools returns the tool, unless there is no other agent or the thread is too deep to have delegates.
func (d *Delegates) Tools(ctx context.Context, departure *engine.Departure) []backends.Tool {
	others := d.Agents.Others(ctx, departure.Options.Settings.Backend, departure.Options.Env)
	if len(others) == 0 || len(d.Store.Lineage(departure.Thread.Parent)) >= deepest {
		return nil
	}
	traits := departure.Backend.Traits()
	t, more := tool{d, departure.Thread.ID, traits.Label, departure.Options.Env, traits.ToolWait}, ""
	if t.patience > 0 {
		more = waitField
	}
	return []backends.Tool{{
		Name: thread.DelegateTool, Description: fmt.Sprintf(description, strings.Join(others, ", ")), Schema: fmt.Appendf(nil, schema, more),
		Title: t.title, Judge: t.judge, Run: t.run,
	}}
}

func (t tool) title(input json.RawMessage) string {
	var a args
	_ = json.Unmarshal(input, &a) // What could be read will do.
	if child, err := t.child(a.Thread); err == nil {
		a.Agent = child.Settings.Backend
	}
	who := cmp.Or(thread.Headline(a.Agent, 40), "an agent")
	if backend, err := t.Agents.Backend(a.Agent); err == nil {
		who = backend.Traits().Label
	}
	if a.onlyWaits() {
		return "waiting for " + who
	}
	return strings.TrimSuffix("to "+who+": "+thread.Headline(a.Prompt, 120), ": ")
}

func (t tool) child(id string) (thread.Thread, error) {
	child, err := t.Store.Thread(id)
	if thread.IsProblem(err, thread.ProblemNotFound) || err == nil && child.Parent != t.caller {
		return thread.Thread{}, thread.Problemf(thread.ProblemNotFound, "This thread has no delegate `%s`.", thread.Headline(id, 40)).WithRemedy("Leave out `thread` to start one.")
	}
	return child, err
}

// task is a call, checked and completed.
type task struct {
	args
	settings thread.Settings
	label    string
}

// read settles who is to do what. It does not block.
func (t tool) read(caller thread.Thread, input json.RawMessage) (k task, err error) {
	decoder := json.NewDecoder(bytes.NewReader(input))
	decoder.DisallowUnknownFields() // A misspelt read_only must not pass for none.
	if err := decoder.Decode(&k.args); err != nil {
		return k, fmt.Errorf("invalid arguments: %w", err)
	}
	ceiling := t.Mode(caller)
	if k.settings.Backend = k.Agent; k.Thread != "" {
		child, err := t.child(k.Thread)
		switch k.settings = child.Settings; {
		case err != nil || k.onlyWaits():
			return k, err
		case k.Agent != "" && k.Agent != child.Settings.Backend:
			return k, fmt.Errorf("that delegate is `%s`: leave out `agent` or `thread`", child.Settings.Backend)
		case child.Workspace != caller.Workspace:
			return k, errors.New("that delegate works in another folder: leave out `thread` to start a new one")
		case k.ReadOnly == nil:
			ceiling = lower(ceiling, child.Settings.Mode)
		}
	}
	if strings.TrimSpace(k.Prompt) == "" || k.settings.Backend == "" {
		return k, errors.New("a task needs `agent` and `prompt`")
	}
	if k.Model != "" && k.Model != k.settings.Model {
		k.settings.Model, k.settings.Effort = k.Model, ""
	}
	if k.ReadOnly != nil && *k.ReadOnly {
		ceiling = thread.ModePlan
	}
	backend, err := t.Agents.Backend(k.settings.Backend)
	if err != nil {
		return k, err
	}
	k.label = backend.Traits().Label
	k.settings.Mode, err = within(backend.Traits(), ceiling)
	return k, cmp.Or(err, thread.Message{Text: k.Prompt}.Check())
}

// within returns the most that an agent can be held to without passing a ceiling.
func within(traits backends.Traits, ceiling thread.Mode) (thread.Mode, error) {
	for _, mode := range slices.Backward(thread.Modes) {
		if !mode.Exceeds(ceiling) && slices.Contains(traits.Modes, mode) {
			return mode, nil
		}
	}
	return "", thread.Invalidf("%s cannot be held to the mode `%s`.", traits.Label, ceiling).WithRemedy("Choose another agent.")
}

func (t tool) judge(caller thread.Thread, input json.RawMessage) backends.Act {
	k, err := t.read(caller, input)
	if err != nil {
		return backends.Act{Ruling: thread.RulingDeny, Reason: err.Error()}
	} else if k.onlyWaits() {
		return backends.Act{Ruling: thread.RulingAllow, Reason: "It only waits for a delegate."}
	}
	act := backends.Act{Reason: k.label + " would work on its own account, which may cost money."}
	if caller.Settings.Mode == thread.ModePlan {
		act.Ruling = thread.RulingAsk
	}
	mode, knows := string(k.settings.Mode), "The task only"
	if k.settings.Mode == thread.ModePlan {
		mode = "read-only"
	}
	if k.Handoff {
		knows = "The task, and what this thread has done"
	}
	act.Facts = []thread.Fact{
		{Label: "Model", Text: cmp.Or(k.settings.Model, "Its default")}, {Label: "Mode", Text: mode}, {Label: "Is told", Text: knows}, {Label: "Task", Text: k.Prompt},
	}
	return act
}

func (t tool) run(ctx context.Context, input json.RawMessage) (string, error) {
	caller, err := t.Store.Thread(t.caller)
	if err != nil {
		return "", err
	}
	k, err := t.read(caller, input)
	if err == nil && !k.onlyWaits() {
		k.Thread, err = t.start(ctx, caller, k)
	}
	if err != nil {
		return "", err
	}
	if err := t.Engine.AmendCall(t.caller, backends.Item(ctx), func(call *thread.ToolCall) { call.Delegate = k.Thread }); err != nil {
		slog.Warn("link a call to its delegate", "thread", t.caller, "error", err)
	}
	if done, err := t.await(ctx, k.Thread); err != nil {
		return "", err
	} else if !done {
		return fmt.Sprintf(`It is still working, and stops if you end your turn. To wait on, call delegate with only {"thread":%q,"wait":%d}.`, k.Thread, k.Wait+1), nil
	}
	return t.report(ctx, k.Thread)
}
