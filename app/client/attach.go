package client

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"

	"reins/app/config"
	"reins/app/environ"
	"reins/backends/proc"
	"reins/thread"
)

const (
	attachWithin = 30 * time.Second
	attachRetry  = 2 * time.Millisecond
)

// ErrNoServer means that no server runs on the data folder.
var ErrNoServer = errors.New("no Reins server is running")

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
func Connect(ctx context.Context, home config.Home) (*Client, error) {
	address, err := Find(home)
	if err != nil {
		return nil, err
	}
	c, err := Dial(ctx, address)
	if err != nil {
		if _, gone := Find(home); gone != nil || thread.IsProblem(err, thread.ProblemConflict) {
			return nil, ErrNoServer // It was stopping.
		}
	}
	return c, err
}

// Attach connects to the data folder's server. If none runs, it starts one in the background, with that environment.
func Attach(ctx context.Context, home config.Home, env []string) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, attachWithin)
	defer cancel()
	var exited <-chan error
	for {
		c, err := Connect(ctx, home)
		if !errors.Is(err, ErrNoServer) {
			return c, err
		}
		if exited == nil {
			if exited, err = start(home, env); err != nil {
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

func start(home config.Home, env []string) (exited <-chan error, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if !home.Owned() {
		flags |= os.O_TRUNC
	}
	log, err := os.OpenFile(home.Log(), flags, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	serve := exec.Command(self, "serve", "--background")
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
	log, _ := os.ReadFile(home.Log()) // Without it there is still the cause.
	said := strings.TrimPrefix(strings.TrimSpace(thread.Tail(string(log), 2000)), "reins: ")
	if said == "" {
		return thread.Problemf(thread.ProblemCrashed, "The Reins server did not start: %v.", cause).WithRemedy("Run `reins serve` to see why.")
	}
	return thread.Problemf(thread.ProblemCrashed, "The Reins server did not start. %s", said)
}
