// Package proc starts children and makes sure that they, and all they start, end.
package proc

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"reins/thread"
)

const (
	// drainGrace is how long a read waits, after the exit, on output that a stray descendant holds open.
	drainGrace = time.Second
	stderrTail = 4 << 10
)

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
	// fault is why Contain or Lines ended the child.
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
