package terminal

import (
	"bytes"
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"reins/app/api"
	"reins/backends/proc"
	"reins/thread"
)

const (
	// mostInput is how many bytes may wait for a program that takes none.
	mostInput = 4 << 20
	// linesPerSecond keeps a flood from taking a whole core, since the system's terminal works line by line.
	linesPerSecond = 500_000
)

// Terminal is one tab. It outlives the processes that it runs, and is safe for concurrent use.
type Terminal struct {
	thread  string
	changed func()
	// life is held while a run starts or ends.
	life sync.Mutex

	// mu covers all below.
	mu     sync.Mutex
	info   api.Terminal
	size   api.TerminalSize
	output *scrollback
	// run is the latest, if one has started.
	run     *run
	closed  bool
	viewers map[Client]*viewer
	// driver is the client that last typed or resized.
	driver Client
	// awaitedUntil is when a run's first output stops being news to the first client that attaches.
	awaitedUntil time.Time
	redrawing    bool
}

// Client stands for one connection, and ends with it.
type Client = context.Context

// run is one process in a terminal. Its input is covered by the terminal's lock.
type run struct {
	*proc.Terminal
	input   []byte
	typing  bool
	stopped bool
	// done is closed when the output has been read and the exit noted.
	done chan struct{}
}

func (t *Terminal) describe() api.Terminal {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.info
}

// start ends the last run and begins another, on a clear screen.
func (t *Terminal) start(command proc.Command, action thread.Action) error {
	t.life.Lock()
	defer t.life.Unlock()
	t.endRun()
	t.mu.Lock()
	size, closed := t.size, t.closed
	t.mu.Unlock()
	if closed {
		return errClosed
	}
	process, err := proc.StartTerminal(command, size.Cols, size.Rows)
	if err != nil {
		return err
	}
	r := &run{Terminal: process, done: make(chan struct{})}
	t.mu.Lock()
	t.run, t.output, t.awaitedUntil = r, newScrollback(t.output.end()), time.Now().Add(5*time.Second)
	t.info = api.Terminal{ID: t.info.ID, Name: action.Name, Command: action.Command, Status: "running"}
	r.Resize(t.size.Cols, t.size.Rows)
	t.serveLocked()
	t.mu.Unlock()
	t.changed()
	go t.follow(r)
	return nil
}

// follow takes output as it comes, whoever is looking.
func (t *Terminal) follow(r *run) {
	defer close(r.done)
	var err error
	pace := rate.NewLimiter(linesPerSecond, linesPerSecond)
	for buffer := make([]byte, 32<<10); err == nil; {
		var n int
		n, err = r.Read(buffer)
		t.mu.Lock()
		t.output.add(buffer[:n])
		t.serveLocked()
		t.mu.Unlock()
		time.Sleep(pace.ReserveN(time.Now(), bytes.Count(buffer[:n], []byte{'\n'})).Delay())
	}
	code := r.ShellCode()
	t.mu.Lock()
	if t.info.Status, t.info.ExitCode = "exited", code; r.stopped {
		t.info.Status = "stopped"
	}
	t.mu.Unlock()
	t.changed()
}

// Stop ends the terminal's processes, and returns when they are gone.
func (t *Terminal) Stop() {
	t.life.Lock()
	defer t.life.Unlock()
	t.endRun()
}

func (t *Terminal) endRun() {
	t.mu.Lock()
	r := t.run
	if r != nil {
		r.stopped = true
	}
	t.mu.Unlock()
	if r != nil {
		r.Close()
		<-r.done
	}
}

func (t *Terminal) close() {
	t.mu.Lock()
	t.closed = true
	for client := range t.viewers {
		t.detachLocked(client)
	}
	t.mu.Unlock()
	t.Stop()
}

func (t *Terminal) busy() bool {
	t.mu.Lock()
	r, info := t.run, t.info
	t.mu.Unlock()
	return r != nil && info.Status == "running" && (info.Command != "" || r.HasJobs())
}

// Write queues input, and never waits for the program. Input for one that has ended is let go.
func (t *Terminal) Write(client Client, data []byte, isAnswer bool) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.run
	if r == nil || isAnswer && t.driver != nil && t.driver != client {
		return nil
	}
	if len(r.input)+len(data) > mostInput {
		return thread.Invalidf("The terminal cannot hold more than %d MB of input that its program has not read.", mostInput>>20).
			WithRemedy("Paste less at a time, or pass it in a file.")
	}
	t.driver, r.input = client, append(r.input, data...)
	if !r.typing {
		r.typing = true
		go t.feed(r)
	}
	return nil
}

func (t *Terminal) feed(r *run) {
	for {
		t.mu.Lock()
		input := r.input
		r.input, r.typing = nil, len(input) > 0
		t.mu.Unlock()
		if len(input) == 0 {
			return
		}
		_, _ = r.Write(input) // It fails once the program has ended.
	}
}

// Resize gives the terminal a client's size. Other clients follow it.
func (t *Terminal) Resize(client Client, size api.TerminalSize) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.driver, t.size = client, sensible(size)
	if t.run != nil {
		t.run.Resize(t.size.Cols, t.size.Rows)
	}
	t.serveLocked()
}

func sensible(size api.TerminalSize) api.TerminalSize {
	if size.Cols <= 0 || size.Rows <= 0 {
		return api.TerminalSize{Cols: 80, Rows: 24}
	}
	return api.TerminalSize{Cols: min(max(size.Cols, 2), 1000), Rows: min(size.Rows, 500)}
}
