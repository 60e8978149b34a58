package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"reins/app/config"
	"reins/app/environ"
	"reins/app/logs"
	"reins/backends/proc"
	"reins/thread"
)

const (
	attachWithin = 30 * time.Second
	// successorWithin is how long a server that has stopped gets to start its successor.
	successorWithin = 2 * time.Second
	attachRetry     = 2 * time.Millisecond
)

// ErrNoServer means that no server runs on the data folder.
var ErrNoServer = errors.New("no Reins server is running")

var errStopping = fmt.Errorf("%w: it was stopping", ErrNoServer)

// Find returns where the data folder's server is, or ErrNoServer.
func Find(home config.Home) (Address, error) {
	url, serving, urlErr := home.URL()
	token, tokenErr := home.Token()
	if err := errors.Join(urlErr, tokenErr); err != nil {
		return Address{}, err
	} else if !serving {
		return Address{}, ErrNoServer
	}
	return Address{URL: url, Token: token, Thread: environ.CallingThread(home)}, nil
}

// Connect connects to the data folder's server, or fails with ErrNoServer.
func Connect(ctx context.Context, home config.Home) (*Client, error) { return connect(ctx, home, "") }

func connect(ctx context.Context, home config.Home, program string) (*Client, error) {
	address, err := Find(home)
	if err != nil {
		return nil, err
	}
	c, err := dial(ctx, address, program)
	if err != nil {
		if _, gone := Find(home); gone != nil || thread.IsProblem(err, thread.ProblemConflict) {
			return nil, errStopping
		}
	}
	return c, err
}

// Attach connects to the data folder's server. If none runs, it starts one in the background, with that environment.
// An older server that is idle starts this program's in its place, with the environment that it had itself.
func Attach(ctx context.Context, home config.Home, env []string) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, attachWithin)
	defer cancel()
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var exited <-chan error
	var lastSeen time.Time
	for {
		c, err := connect(ctx, home, self)
		if !errors.Is(err, ErrNoServer) {
			return c, err
		}
		if errors.Is(err, errStopping) || !lastSeen.IsZero() && home.Owned() {
			lastSeen = time.Now()
		}
		if exited == nil && time.Since(lastSeen) > successorWithin {
			if exited, err = Start(home, self, env); err != nil {
				return nil, err
			}
		}
		select {
		case err := <-exited:
			if err != nil {
				return nil, startFailure(home, err)
			}
			exited = nil // Another server came first.
		case <-ctx.Done():
			return nil, startFailure(home, ctx.Err())
		case <-time.After(attachRetry):
		}
	}
}

// Start starts a program's server in the background.
func Start(home config.Home, program string, env []string) (exited <-chan error, err error) {
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if !home.Owned() {
		_ = logs.KeepCrash(home) // A full disk must not keep the server from starting.
		flags |= os.O_TRUNC
	}
	log, err := os.OpenFile(home.CrashLog(), flags, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	serve := exec.Command(program, "serve", "--background")
	serve.Dir, serve.Stderr = string(home), log
	serve.Env = environ.Unmarked(env)
	if proc.Getenv(env, "REINS_HOME") != "" {
		serve.Env = proc.Setenv(serve.Env, "REINS_HOME", string(home)) // It may have been relative.
	}
	proc.Detach(serve)
	if err := serve.Start(); err != nil {
		return nil, err
	}
	done := make(chan error, 1)
	go func() { done <- serve.Wait() }()
	return done, nil
}

func startFailure(home config.Home, cause error) error {
	log, _ := os.ReadFile(home.CrashLog()) // Without it there is still the cause.
	said := strings.TrimPrefix(strings.TrimSpace(thread.Tail(string(log), 2000)), "reins: ")
	if said == "" {
		// On a full disk the server had nowhere to say so.
		if err := os.WriteFile(home.CrashLog(), []byte("\n"), 0o600); err != nil {
			cause = err
		}
		return thread.Problemf(thread.ProblemCrashed, "The Reins server did not start: %v.", cause).WithRemedy("Run `reins serve` to see why.")
	}
	return thread.Problemf(thread.ProblemCrashed, "The Reins server did not start. %s", said)
}
