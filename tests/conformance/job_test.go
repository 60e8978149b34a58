package conformance

import (
	"context"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// job is a command that runs until the test ends it, and whose start and end the test can wait for.
// It copies the named pipe "in" to its output, and holds the named pipe "alive" open.
type job struct {
	*scene
	in, alive *os.File
}

const jobCommand = "cat in 3>alive"

func (s *scene) newJob() *job {
	s.Must(exec.Command("mkfifo", s.path("in"), s.path("alive")).Run())
	return &job{scene: s}
}

func (j *job) waitForStart() {
	j.t.Helper()
	j.await("start", func() (err error) {
		if j.alive, err = os.Open(j.path("alive")); err == nil {
			j.in, err = os.OpenFile(j.path("in"), os.O_WRONLY, 0)
		}
		return err
	})
	j.t.Cleanup(func() { _, _ = j.in.Close(), j.alive.Close() })
}

func (j *job) print(text string) {
	j.t.Helper()
	_, err := j.in.WriteString(text)
	j.Must(err)
}

// chatter prints a text again and again until hush is called.
func (j *job) chatter(text string) (hush func()) {
	ctx, cancel := context.WithCancel(j.Context())
	var printing sync.WaitGroup
	printing.Go(func() {
		for pace := time.Tick(100 * time.Millisecond); ctx.Err() == nil; <-pace {
			_, _ = j.in.WriteString(text)
		}
	})
	return func() { cancel(); printing.Wait() }
}

func (j *job) finish() {
	j.t.Helper()
	j.Must(j.in.Close())
}

func (j *job) waitForEnd() {
	j.t.Helper()
	j.await("end", func() error {
		_, err := io.ReadAll(j.alive)
		return err
	})
}

func (j *job) await(what string, block func() error) {
	j.t.Helper()
	result := make(chan error, 1)
	go func() { result <- block() }()
	select {
	case err := <-result:
		j.Must(err)
	case <-j.Context().Done():
		j.t.Fatalf("the command did not %s", what)
	}
}
