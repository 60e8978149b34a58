package proc

import (
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"reins/backends/redact"
	"reins/thread"
)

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
