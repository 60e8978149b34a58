package shell

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"reins/backends/native/sandbox"
	"reins/backends/native/tools"
	"reins/backends/redact"
	"reins/thread"
)

type bashArgs struct {
	Command        string  `json:"command"`
	Description    string  `json:"description,omitempty" jsonschema_description:"Its purpose, briefly"`
	Timeout        float64 `json:"timeout,omitempty" jsonschema:"maximum=7200" jsonschema_description:"Seconds until it is killed"`
	Background     bool    `json:"background,omitempty" jsonschema_description:"Start it as a job, as for a server"`
	OutsideSandbox bool    `json:"outside_sandbox,omitempty" jsonschema_description:"Ask the user to lift the sandbox, as for the network"`
}

func (s *Shell) bash(ctx context.Context, call *tools.Call, args bashArgs) (tools.Result, error) {
	call.Record.Kind, call.Record.Title, call.Record.Description = thread.ToolShell, args.Command, args.Description
	if strings.TrimSpace(args.Command) == "" {
		return tools.Result{}, errors.New("the command is empty")
	}
	if err := redact.Refuse(args.Command); err != nil {
		return tools.Result{}, err
	}
	if args.Background && s.crowded() {
		return tools.Result{}, fmt.Errorf("%d jobs are running already: stop one first", maxJobs)
	}
	answer, err := s.permit(ctx, call, args.OutsideSandbox || sandbox.Hopeless(args.Command))
	if err != nil {
		return tools.Result{}, err
	}
	result, denial, err := s.run(ctx, call, args)
	if denial != "" && answer.Mode != thread.ModePlan {
		return s.rerun(ctx, call, args, result, denial)
	}
	return result, err
}

// run carries out a command that is allowed, where its record says.
func (s *Shell) run(ctx context.Context, call *tools.Call, args bashArgs) (result tools.Result, denial string, err error) {
	c, err := s.start(call, args)
	if err != nil {
		return result, "", err
	}
	if args.Background {
		return s.adopt(call, c), "", nil
	}
	var tooLong <-chan time.Time
	if c.timeout <= 0 {
		tooLong = time.After(s.patience)
	}
	select {
	case <-tooLong:
		return s.adopt(call, c), "", nil
	case <-ctx.Done():
		c.stop()
	case <-c.done:
	}
	text, note, _ := c.output.since(0)
	return tools.Result{Text: report(text, note, c.status()), Failed: c.failed(), Repeatable: true, Waited: sleeps().MatchString(args.Command)}, c.denial(), c.record(call, text)
}

// sleeps matches a command that lets time pass, as a poll does.
var sleeps = thread.Pattern(`(?m)(^|[;&|(]|\bdo)\s*(sleep|Start-Sleep)\s`)

func seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }

// record notes the end of a command in its call.
func (c *command) record(call *tools.Call, output string) error {
	call.Record.Output = output
	switch {
	case c.stopped.Load():
		return context.Canceled
	case c.timedOut.Load():
		call.Record.Output += "\n[" + c.status() + "]\n"
	default:
		call.Record.ExitCode = new(c.process.ShellCode())
	}
	return nil
}

func (c *command) failed() bool { return c.timedOut.Load() || c.process.ExitCode() != 0 }

func (c *command) status() string {
	switch {
	case !c.ended():
		return "Still running."
	case c.stopped.Load():
		return "Stopped."
	case c.timedOut.Load():
		return fmt.Sprintf("Timed out after %s and was killed.", c.timeout)
	}
	return fmt.Sprintf("Exit code %d.", c.process.ShellCode())
}

// report is an output for the model, followed by our own remarks.
func report(output string, remarks ...string) string {
	return readable(output) + "[" + strings.TrimSpace(strings.Join(remarks, " ")) + "]"
}
