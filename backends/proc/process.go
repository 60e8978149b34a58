// Package proc starts children and makes sure that they, and all they start, end.
package proc

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"reins/backends/redact"
	"reins/thread"
)

const (
	// drainGrace is how long a read waits, after the exit, on output that a stray descendant holds open.
	drainGrace = time.Second
	stderrTail = 4 << 10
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

// Process is a running child with stdin on a pipe and stdout on a raw pty (a pipe on Windows).
type Process struct {
	label   string
	cmd     *exec.Cmd
	tree    tree
	stdin   io.WriteCloser
	writing sync.Mutex
	stdout  *os.File
	stderr  Tail
	exited  chan struct{}
	stop    sync.Once
	// terminated means that the exit is not the child's own.
	terminated atomic.Bool
	// fault is the panic for which Contain ended the child.
	fault atomic.Pointer[thread.Problem]
}

// Start starts a child. The caller reads its output and must call Stop, even after it has exited.
func Start(command Command) (*Process, error) {
	cmd, mark, err := command.prepare()
	if err != nil {
		return nil, err
	}
	p := &Process{label: command.Label, cmd: cmd, stderr: Tail{Max: stderrTail}, exited: make(chan struct{})}
	if command.Descriptor3 != nil {
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer reader.Close()
		cmd.ExtraFiles = []*os.File{reader}
		_, err = writer.Write(command.Descriptor3)
		if err = errors.Join(err, writer.Close()); err != nil {
			return nil, err
		}
	}
	open := openOutput
	if command.Batch {
		open = os.Pipe
	}
	ours, theirs, err := open()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	p.stdout, cmd.Stdout, cmd.Stderr = ours, theirs, &p.stderr
	if command.MergeStderr || command.Batch {
		cmd.Stderr = theirs
	}
	if !command.Batch {
		p.stdin, err = cmd.StdinPipe()
	}
	if err == nil {
		p.tree, err = startTree(cmd, mark, command)
	}
	if err != nil {
		ours.Close()
		return nil, thread.Problemf(thread.ProblemCrashed, "%s could not be started: %v.", command.Label, err).
			WithRemedy("Check that `%s` runs in a terminal.", command.Path)
	}
	go p.wait(!command.SpareDescendants)
	return p, nil
}

func (p *Process) wait(sweep bool) {
	_ = p.cmd.Wait() // ProcessState holds the outcome.
	if sweep || p.terminated.Load() {
		p.tree.sweep()
	} else {
		p.tree.release()
	}
	close(p.exited)
	_ = p.stdout.SetReadDeadline(time.Now().Add(drainGrace))
}

// Read reads stdout. However the output ends, the error is io.EOF.
func (p *Process) Read(buffer []byte) (int, error) {
	select {
	case <-p.exited:
		_ = p.stdout.SetReadDeadline(time.Now().Add(drainGrace))
	default:
	}
	n, err := p.stdout.Read(buffer)
	if err != nil {
		err = io.EOF // A pty reports its end as EIO.
	}
	return n, err
}

// WriteJSON writes one value as one line of stdin. Concurrent writes never mix.
// If the child has exited, the error is its Crash.
func (p *Process) WriteJSON(ctx context.Context, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	written := make(chan error, 1)
	go func() {
		p.writing.Lock()
		defer p.writing.Unlock()
		_, err := p.stdin.Write(append(line, '\n'))
		written <- err
	}()
	select {
	case err := <-written:
		if err != nil {
			return p.Crash()
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Marks returns Reins' own variables in the child's environment. A child that gives
// its own children another environment must be told to pass these on, or they are not swept.
func (p *Process) Marks() map[string]string {
	marks := map[string]string{}
	for _, entry := range p.cmd.Env {
		if key, value, _ := strings.Cut(entry, "="); strings.HasPrefix(key, markPrefix) {
			marks[key] = value
		}
	}
	return marks
}

// CloseStdin tells the child that no more input comes.
func (p *Process) CloseStdin() {
	if p.stdin != nil {
		p.stdin.Close()
	}
}

// Exited is closed once the child and all that it started are gone.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// ExitCode waits for the exit and returns its code, or -1 after a signal.
func (p *Process) ExitCode() int {
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// ShellCode is ExitCode as a shell reports it: after a signal, 128 and the signal's number.
func (p *Process) ShellCode() int {
	<-p.exited
	return shellCode(p.cmd.ProcessState)
}

func shellCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

// Crash describes a child whose output or input has ended unasked. It stops the child if it lingers.
func (p *Process) Crash() *thread.Problem {
	select {
	case <-p.exited:
	case <-time.After(drainGrace):
		p.Terminate()
	}
	if fault := p.fault.Load(); fault != nil {
		return thread.Problemf(thread.ProblemCrashed, "%s was stopped. %s", p.label, fault.Message).WithRemedy("%s", fault.Remedy)
	}
	problem := thread.Problemf(thread.ProblemCrashed, "%s exited unexpectedly (%s).", p.label, p.cmd.ProcessState).
		WithRemedy("Retry. If it happens again, run `%s` in a terminal to see what is wrong.", p.cmd.Path)
	problem.Detail = redact.Log(strings.TrimSpace(ansi.Strip(p.stderr.Words())), redact.SecretsIn(p.cmd.Env)...)
	return problem
}

// Terminate ends the child and its descendants, politely and then by force, and returns
// when they are gone. What they wrote can still be read.
func (p *Process) Terminate() {
	p.stop.Do(func() {
		select {
		case <-p.exited:
		default:
			p.terminated.Store(true)
			p.tree.end(p.CloseStdin, p.exited)
		}
	})
	<-p.exited
}

// Stop terminates the child and releases its output. It may be called more than once.
func (p *Process) Stop() {
	p.Terminate()
	p.stdout.Close()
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
