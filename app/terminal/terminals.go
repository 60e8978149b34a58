// Package terminal runs the shells and project actions in the threads' terminal panels.
//
// A program's output goes into a bounded scrollback, and clients pull from that at their own pace.
// So none can hold up the program or another client, and one that falls behind skips ahead.
package terminal

import (
	"crypto/rand"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"reins/app/api"
	"reins/app/environ"
	"reins/backends/proc"
	"reins/thread"
)

const mostPerThread = 20

var errClosed = thread.Problemf(thread.ProblemNotFound, "This terminal has been closed.")

// Terminals holds those of all threads. It is safe for concurrent use.
type Terminals struct {
	Thread func(id string) (thread.Thread, error)
	// Env readies a thread's workspace, and returns the environment of the user's own commands in it.
	Env func(thread.Thread) ([]string, error)
	// Changed is told of a thread whose list has changed. It must not block.
	Changed func(threadID string)

	mu  sync.Mutex
	all []*Terminal
	// ending are closed, but may still have processes.
	ending  []*Terminal
	closing sync.WaitGroup
}

func (m *Terminals) matching(match func(*Terminal) bool) []*Terminal {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(m.all), func(t *Terminal) bool { return !match(t) })
}

func every(*Terminal) bool { return true }

func of(threadID string) func(*Terminal) bool {
	return func(t *Terminal) bool { return t.thread == threadID }
}

// List returns a thread's terminals, oldest first.
func (m *Terminals) List(threadID string) []api.Terminal {
	list := []api.Terminal{}
	for _, t := range m.matching(of(threadID)) {
		list = append(list, t.describe())
	}
	return list
}

// Find returns a terminal, or a ProblemNotFound.
func (m *Terminals) Find(id string) (*Terminal, error) {
	if found := m.matching(func(t *Terminal) bool { return t.describe().ID == id }); len(found) > 0 {
		return found[0], nil
	}
	return nil, errClosed
}

// Open starts a shell or an action, and returns the id of its terminal.
func (m *Terminals) Open(params api.TerminalOpenParams) (string, error) {
	var action thread.Action
	if params.Action != nil {
		if action = *params.Action; action.Check() != nil {
			return "", action.Check()
		}
	}
	t, isNew, err := m.place(params, action)
	if t == nil {
		return "", err
	}
	// The thread is looked up only now, so that one which is archived meanwhile cannot keep a terminal.
	if err = m.start(t, action); err != nil && isNew {
		m.Close(t)
	}
	return t.describe().ID, err
}

// place finds or adds the terminal to run in, if one is wanted.
func (m *Terminals) place(params api.TerminalOpenParams, action thread.Action) (_ *Terminal, isNew bool, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	count := 0
	for _, t := range m.all {
		if t.thread != params.Thread {
			continue
		}
		if info := t.describe(); info.Command != "" && info.Name == action.Name {
			return t, false, nil
		}
		count++
	}
	if params.IfNone && count > 0 {
		return nil, false, nil
	}
	if count >= mostPerThread {
		return nil, false, thread.Problemf(thread.ProblemConflict, "This thread has %d terminals already.", count).WithRemedy("Close one first.")
	}
	t := &Terminal{
		thread: params.Thread, changed: func() { m.Changed(params.Thread) },
		info: api.Terminal{ID: rand.Text(), Name: action.Name, Command: action.Command, Status: "running"},
		size: sensible(params.Size), output: newScrollback(0), viewers: map[Client]*viewer{},
	}
	m.all = append(m.all, t)
	return t, true, nil
}

// Restart runs a terminal's shell or action afresh.
func (m *Terminals) Restart(t *Terminal) error {
	info := t.describe()
	return m.start(t, thread.Action{Name: info.Name, Command: info.Command})
}

// start runs the action's command, or a shell if it has none.
func (m *Terminals) start(t *Terminal, action thread.Action) error {
	owner, err := m.Thread(t.thread)
	if err != nil {
		return err
	}
	if owner.Archived {
		return thread.Problemf(thread.ProblemConflict, "An archived thread has no terminal.").WithRemedy("Restore the thread first.")
	}
	env, err := m.Env(owner)
	if err != nil {
		return err
	}
	env = forTerminal(env)
	shell, commandFlag := environ.Shell(env)
	command := proc.Command{Label: "The shell", Path: shell, Dir: owner.Workspace, Env: env}
	if action.Command != "" {
		command.Args = []string{commandFlag, action.Command}
	} else {
		action.Name = strings.TrimSuffix(filepath.Base(shell), ".exe")
		if runtime.GOOS == "darwin" { // Its terminals start login shells, so aliases are often in a profile.
			command.Args = []string{"-l"}
		}
	}
	return t.start(command, action)
}

// forTerminal describes our terminal in place of the one, if any, in which the server was started.
func forTerminal(env []string) []string {
	env = proc.Unsetenv(env, "TERM", "COLORTERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TERM_SESSION_ID", "TMUX", "TMUX_PANE", "STY", "COLUMNS", "LINES")
	if proc.Getenv(env, "LC_ALL")+proc.Getenv(env, "LC_CTYPE")+proc.Getenv(env, "LANG") == "" {
		if locale, ok := map[string]string{"linux": "C.UTF-8", "darwin": "UTF-8"}[runtime.GOOS]; ok {
			env = proc.Setenv(env, "LC_CTYPE", locale)
		}
	}
	return append(env, "TERM=xterm-256color", "COLORTERM=truecolor")
}

// Busy reports whether any terminal runs a command.
func (m *Terminals) Busy() bool { return slices.ContainsFunc(m.matching(every), (*Terminal).busy) }

// Running reports whether any terminal has a program, be it a shell at its prompt.
func (m *Terminals) Running() bool {
	return slices.ContainsFunc(m.matching(every), func(t *Terminal) bool { return t.describe().Status == "running" })
}
