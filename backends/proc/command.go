package proc

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"

	"reins/thread"
)

// Command describes a child.
type Command struct {
	// Label names the child in problems, such as "Claude Code".
	Label string
	Path  string
	Args  []string
	Dir   string
	// Env is the child's whole environment.
	Env []string
	// ControllingTerminal makes the pty the child's controlling terminal, so that it is hung up when we die.
	ControllingTerminal bool
	// MergeStderr sends stderr to the pty too.
	MergeStderr bool
	// SpareDescendants lets what the child started, such as a profile's ssh-agent, outlive an exit of its own.
	SpareDescendants bool
	// Batch runs the child with no terminal and no input, and with stdout and stderr on one pipe.
	// Its process group is killed when we die.
	Batch bool
	// Descriptor3, if set, is what the child can read from that descriptor. It must fit in a pipe.
	Descriptor3 []byte
}

// prepare returns the child, not yet started, and the mark that its descendants will carry.
func (c Command) prepare() (cmd *exec.Cmd, mark string, err error) {
	if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
		return nil, "", thread.Problemf(thread.ProblemNotFound, "The folder `%s` is not there.", c.Dir).
			WithRemedy("Restore it, or add the project again from its new place.")
	}
	cmd, mark = exec.Command(c.Path, c.Args...), rand.Text()
	cmd.Dir, cmd.Env, cmd.WaitDelay = c.Dir, Setenv(Setenv(c.Env, "PWD", c.Dir), Mark, mark), drainGrace
	return cmd, mark, nil
}

// Output runs a short command with no input and returns its stdout.
// After a non-zero exit it returns the output together with the Crash.
func Output(ctx context.Context, command Command) ([]byte, error) {
	p, err := Start(command)
	if err != nil {
		return nil, err
	}
	defer p.Stop()
	defer context.AfterFunc(ctx, p.Stop)()
	p.CloseStdin()
	output, err := io.ReadAll(p)
	if p.ExitCode() != 0 && ctx.Err() == nil {
		return output, p.Crash()
	}
	return output, errors.Join(err, ctx.Err())
}
