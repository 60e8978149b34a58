// Package sandbox confines a command: with bubblewrap on Linux, and with Seatbelt on macOS.
// It may read what the user can, write only in a few folders, and reach no network, socket or other process.
package sandbox

import (
	"context"
	"os"
	"sync"
	"time"

	"reins/backends/proc"
	"reins/thread"
)

// Config says what a session's commands may touch. Its folders are absolute.
type Config struct {
	// Folders are the workspace and the extra folders.
	Folders []string
	Temp    string
	// Closed folders are hidden, but for the Readable ones in them.
	Closed, Readable []string
	// Open folders are not closed, although a closed one holds them.
	Open []string
	Env  []string
}

// Sandbox confines the commands of one session. It is safe for concurrent use.
type Sandbox struct {
	Config
	// Program does the confining.
	Program string
	caches  func() []string
}

// Open tries the sandbox out. If none works, the error is a problem that says why and what to do.
func Open(config Config) (*Sandbox, error) {
	// Links are followed only now, so that no command can redirect a later one.
	config.Folders, config.Closed, config.Readable = resolve(config.Folders...), resolve(config.Closed...), resolve(config.Readable...)
	config.Open = resolve(config.Open...)
	s := &Sandbox{Config: config, caches: sync.OnceValue(func() []string { return caches(config.Env) })}
	if s.Temp != "" {
		s.Temp = resolve(s.Temp)[0]
	}
	var err error
	if s.Program, err = s.find(); err != nil {
		return nil, err
	}
	if err := tryOut(s.Program); err != nil {
		return nil, err
	}
	return s, nil
}

var (
	trying sync.Mutex
	// proven is the last program that passed its trial. One that failed is tried again, as the user may have mended it.
	proven string
)

func tryOut(program string) error {
	trying.Lock()
	defer trying.Unlock()
	if program == proven {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	trial := proc.Command{Label: "The sandbox", Path: "/bin/sh", Args: []string{"-c", ":"}, Dir: string(os.PathSeparator), Batch: true}
	if output, err := proc.Output(ctx, confine(program, trial, layout{})); err != nil {
		return thread.Problemf(thread.ProblemCrashed, "`%s` does not work here: %s", program, thread.Headline(string(output)+"\n"+err.Error(), 200)).WithRemedy(remedy)
	}
	proven = program
	return nil
}

// Confine returns the command that runs a batch command in the sandbox.
func (s *Sandbox) Confine(command proc.Command) proc.Command {
	return confine(s.Program, command, s.layout())
}
