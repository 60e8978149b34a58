// Package git runs the git program.
package git

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"reins/backends/proc"
	"reins/thread"
)

// Git is where and with what git runs.
type Git struct {
	Dir string
	// Env is the whole environment. In a project that is not trusted, it must be disarmed (see package gitconfig).
	Env []string
	// Disarmed says that it is.
	Disarmed bool
	// Hooks lets the repository's hooks run when it is changed. The user must have seen them.
	Hooks bool
	// Stdin, if set, is the command's input.
	Stdin io.Reader
}

var withoutHooks = []string{"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}

// Read runs a command that only reads. It runs no hook and does not refresh the index.
func (g Git) Read(ctx context.Context, args ...string) ([]byte, error) {
	return g.run(ctx, append([]string{"--no-optional-locks"}, withoutHooks...), args)
}

// Line is Read for an answer of one line.
func (g Git) Line(ctx context.Context, args ...string) (string, error) {
	output, err := g.Read(ctx, args...)
	return strings.TrimSuffix(string(output), "\n"), err
}

// Entries is Read for a command that is given -z.
func (g Git) Entries(ctx context.Context, args ...string) ([]string, error) {
	output, err := g.Read(ctx, args...)
	return Split(output), err
}

// Split returns the entries, but for empty ones, in the output of a command that was given -z.
func Split[T string | []byte](output T) []string {
	return strings.FieldsFunc(string(output), func(c rune) bool { return c == 0 })
}

// Commit returns the id of the commit that a revision names, or "".
func (g Git) Commit(ctx context.Context, revision string) string {
	id, err := g.Line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return ""
	}
	return id
}

// Change runs a command that writes. In a repository of the user's, it must be one that they asked for.
func (g Git) Change(ctx context.Context, args ...string) ([]byte, error) {
	if g.Hooks {
		return g.run(ctx, nil, args)
	}
	return g.run(ctx, withoutHooks, args)
}

// Failure is a git command that ended with an exit code other than 0. It unwraps to a problem that quotes git.
type Failure struct {
	Command string
	Code    int
	Stderr  string
}

func (f *Failure) Error() string { return "git " + f.Command + ": " + f.Stderr }

func (f *Failure) Unwrap() error {
	problem := thread.Problemf(thread.ProblemConflict, "`git %s` failed.", f.Command)
	problem.Detail = f.Stderr
	return problem
}

// run returns the output of a failed command too.
func (g Git) run(ctx context.Context, options, args []string) ([]byte, error) {
	program, err := proc.LookPath("git", g.Env)
	if err != nil {
		return nil, thread.Problemf(thread.ProblemMissing, "Git is not installed, or not on your PATH.").WithRemedy("Install it from https://git-scm.com.")
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, slices.Concat(options, args)...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = g.Dir, proc.Setenv(g.Env, "GIT_TERMINAL_PROMPT", "0"), g.Stdin, &stderr
	cmd.WaitDelay = time.Second // A transport program can outlive a git that was stopped, and hold its output open.
	output, err := cmd.Output()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && ctx.Err() == nil {
		err = &Failure{Command: args[0], Code: exit.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	}
	return output, err
}
