package shell

import (
	"context"
	"errors"
	"slices"
	"strings"

	"reins/backends/native/sandbox"
	"reins/backends/native/tools"
	"reins/thread"
)

func (s *Shell) openSandbox() (*sandbox.Sandbox, error) {
	w := s.workspace
	return sandbox.Open(sandbox.Config{Folders: append([]string{w.Dir}, w.ExtraFolders...), Temp: w.Temp, Closed: w.Closed, Readable: w.Readable, Open: w.Open, Env: w.Env})
}

// permit has a command judged, and leaves in its record where it is to run.
func (s *Shell) permit(ctx context.Context, call *tools.Call, outside bool) (thread.Answer, error) {
	_, missing := s.sandbox()
	switch {
	case missing != nil:
		call.Record.Sandbox = thread.SandboxMissing
	case outside:
		call.Record.Sandbox = thread.SandboxOutside
	default:
		call.Record.Sandbox = thread.SandboxInside
	}
	answer, err := call.Permit(ctx)
	if answer.Unconfined && missing == nil {
		call.Record.Sandbox = thread.SandboxOutside
	}
	if missing != nil && answer.Mode != thread.ModeFull {
		s.warned.Do(func() {
			problem := thread.AsProblem(missing)
			notify(call, "missing", "No sandbox works here, so Reins asks before any command that it does not fully understand. "+problem.Message+" "+problem.Remedy)
		})
	}
	return answer, err
}

func notify(call *tools.Call, topic, text string) {
	call.Host.Emit(thread.ItemChanged{Key: call.Key + "/" + topic, Item: thread.Item{Kind: thread.ItemNotice, Text: text}})
}

// watchProtected returns a function that tells the user of the protected files that have been made in the meantime.
func watchProtected(call *tools.Call, box *sandbox.Sandbox) func() {
	before := box.Protected()
	return func() {
		var made []string
		for _, path := range box.Protected() {
			if !slices.Contains(before, path) {
				made = append(made, "`"+call.Short(path)+"`")
			}
		}
		if len(made) > 0 {
			notify(call, "protected", "New since this command began, and able to make code run outside the sandbox later: "+strings.Join(made, ", ")+".")
		}
	}
}

// denial returns the line that suggests that the sandbox made a command fail, or "".
func (c *command) denial() string {
	if !c.confined || !c.ended() || c.stopped.Load() || !c.failed() {
		return ""
	}
	text, _, _ := c.output.since(0)
	return sandbox.Denial(c.script, readable(thread.Tail(text, 64<<10)), c.process.ShellCode())
}

var sharedTemp = thread.Pattern(`(^|[\s'"‘])/tmp/[\w.-]+`)

// rerun offers to run a command that the sandbox blocked again, outside it and as an item of its own.
func (s *Shell) rerun(ctx context.Context, call *tools.Call, args bashArgs, first tools.Result, denial string) (tools.Result, error) {
	// A scratch file is no reason to trouble the user.
	if name := sharedTemp().FindString(denial); name != "" && !strings.Contains(denial, name+"/") && strings.Contains(args.Command, name[1:]) {
		first.Text += "\n[/tmp is read-only in the sandbox. Use " + call.Temp + " instead.]"
		return first, nil
	}
	call.End(first, nil)
	call.Again()
	call.Record.Blocked = denial
	_, err := s.permit(ctx, call, true)
	if denied, ok := errors.AsType[*tools.Denied](err); ok {
		call.End(tools.Result{}, err)
		call.Itemless, first.Repeatable = true, false
		first.Text += "\n[The sandbox seems to have blocked this, and a rerun outside it was refused. " + denied.Reason + "]"
		return first, nil
	} else if err != nil {
		return tools.Result{}, err
	}
	second, _, err := s.run(ctx, call, args)
	second.Text += "\n[This was a second run, outside the sandbox, which had blocked the first.]"
	return second, err
}
