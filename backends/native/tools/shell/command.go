package shell

import (
	"errors"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/text/encoding/unicode"

	"reins/backends/native/tools"
	"reins/backends/proc"
	"reins/thread"
)

// command is a started command.
type command struct {
	script   string
	confined bool
	process  *proc.Process
	output   *output
	// done is closed once all its processes are gone and all their output is read.
	done              chan struct{}
	timeout           time.Duration
	stopped, timedOut atomic.Bool
}

// invocation is how a script is run outside the sandbox.
func invocation(w *tools.Workspace, script string) (proc.Command, error) {
	c := proc.Command{Label: "The command", Dir: w.Dir, Env: append(environment(w.Env), "TMPDIR="+w.Temp), Batch: true}
	var err error
	if runtime.GOOS == "windows" {
		c.Args = []string{"-NoProfile", "-NonInteractive", "-Command", "[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); " + script}
		if c.Path, err = proc.LookPath("pwsh", w.Env); err != nil {
			c.Path, err = proc.LookPath("powershell", w.Env)
		}
	} else {
		c.Args = []string{"--noprofile", "--norc", "-c", "--", script}
		c.Path, err = proc.LookPath("bash", w.Env)
	}
	if err != nil {
		return c, errors.New("no command can run until the user installs the shell: " + err.Error())
	}
	return c, nil
}

// environment leaves out what would make a command mean something other than the policy has read, or wait for a person.
func environment(env []string) []string {
	path := slices.DeleteFunc(filepath.SplitList(proc.Getenv(env, "PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	env = proc.Unsetenv(env, "PATH", "BASH_ENV", "ENV", "SHELLOPTS", "BASHOPTS", "CDPATH", "GLOBIGNORE", "POSIXLY_CORRECT")
	env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, "BASH_FUNC_") })
	// Of two entries with one name, the later counts.
	return append(env, "PATH="+strings.Join(path, string(filepath.ListSeparator)),
		"TERM=dumb", "PAGER=cat", "GIT_PAGER=cat", "GH_PAGER=cat", "GIT_EDITOR=true", "GIT_TERMINAL_PROMPT=0", "PYTHONUNBUFFERED=1")
}

// start runs a command, and ends it after its time-out, if it has one.
func (s *Shell) start(call *tools.Call, args bashArgs) (*command, error) {
	how, err := invocation(s.workspace, args.Command)
	if err != nil {
		return nil, err
	}
	c := &command{
		script: args.Command, confined: call.Record.Sandbox == thread.SandboxInside, timeout: seconds(args.Timeout),
		output: newOutput(call.Print, &s.spills), done: make(chan struct{}),
	}
	afterwards := func() {}
	if c.confined {
		box, _ := s.sandbox() // It works, or the record would say otherwise.
		how, afterwards = box.Confine(how), watchProtected(call, box)
	}
	if c.process, err = proc.Start(how); err != nil {
		return nil, err
	}
	go func() {
		defer close(c.done)
		defer afterwards()
		defer c.process.Stop()
		if c.timeout > 0 {
			defer time.AfterFunc(c.timeout, func() { c.timedOut.Store(true); c.process.Terminate() }).Stop()
		}
		_, _ = io.Copy(c.output, unicode.UTF8.NewDecoder().Reader(c.process)) // Neither side fails.
		c.output.close()
		<-c.process.Exited()
	}()
	return c, nil
}

// stop returns when the command is done.
func (c *command) stop() {
	if !c.ended() {
		c.stopped.Store(true)
		c.process.Terminate()
	}
	<-c.done
}

func (c *command) ended() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}
