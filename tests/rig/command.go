package rig

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"reins/tests/stage"
)

var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("REINS_TEST_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	path := filepath.Join(stage.Repository(), "build", "bin", "reins-rig")
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return "", err
	}
	// Each package's tests are a process of their own.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	build := exec.Command("go", "build", "-o", path, ".")
	build.Dir = stage.Repository()
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building reins: %w\n%s", err, output)
	}
	return path, nil
})

// Command prepares reins with those arguments, in the stage's project and environment.
func (r *Rig) Command(args ...string) *exec.Cmd {
	r.t.Helper()
	path, err := binary()
	r.Must(err)
	command := exec.Command(path, args...)
	command.Dir, command.Env = r.Project, r.Env
	return command
}

// Output is how a command ended.
type Output struct {
	Stdout, Stderr string
	Code           int
}

// Run runs reins with those arguments to its end.
func (r *Rig) Run(args ...string) Output {
	r.t.Helper()
	return r.Start(r.Command(args...))()
}

// Start starts a prepared command, and returns the function that waits for its end.
// It collects the streams that the test has not set.
func (r *Rig) Start(command *exec.Cmd) (wait func() Output) {
	r.t.Helper()
	var stdout, stderr strings.Builder
	if command.Stdout == nil {
		command.Stdout = &stdout
	}
	if command.Stderr == nil {
		command.Stderr = &stderr
	}
	r.Must(command.Start())
	// The context also ends with the test.
	spare := context.AfterFunc(r.Context(), func() { _ = command.Process.Kill() })
	return func() Output {
		r.t.Helper()
		_ = command.Wait()
		if !spare() {
			r.t.Fatalf("%v did not end\nstdout: %s\nstderr: %s", command.Args, &stdout, &stderr)
		}
		r.checkForPanic(stderr.String())
		return Output{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
	}
}
