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
)

// command is a started command.
type command struct {
	process *proc.Process
	output  *output
	// done is closed once all its processes are gone and all their output is read.
	done              chan struct{}
	timeout           time.Duration
	stopped, timedOut atomic.Bool
}

// invocation is how a script is run outside the sandbox.
func invocation(w *tools.Workspace, script string) (proc.Command, error) {
	c := proc.Command{Label: "The command", Dir: w.Dir, Env: environment(w.Env), Batch: true}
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

// start runs a command, and ends it after the time-out, if there is one.
func start(how proc.Command, timeout time.Duration, out *output) (*command, error) {
	process, err := proc.Start(how)
	if err != nil {
		return nil, err
	}
	c := &command{process: process, output: out, done: make(chan struct{}), timeout: timeout}
	go func() {
		defer close(c.done)
		defer process.Stop()
		if timeout > 0 {
			defer time.AfterFunc(timeout, func() { c.timedOut.Store(true); process.Terminate() }).Stop()
		}
		_, _ = io.Copy(out, unicode.UTF8.NewDecoder().Reader(process)) // Neither side fails.
		out.close()
		<-process.Exited()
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
