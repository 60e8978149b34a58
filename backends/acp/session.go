package acp

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"reins/backends"
	"reins/thread"
)

// commandsWithin bounds the wait for the list of commands, which follows a session's start if there is one.
const commandsWithin = time.Second

// session is one agent's process with one session in it.
type session struct {
	habits
	preset preset
	label  string
	host   backends.Host
	// life ends with the session.
	life context.Context
	end  context.CancelFunc

	// These are settled once the session is open. standard is the default model.
	launch       launch
	peer         *peer
	info         backends.Info
	can          capabilities
	id, standard string
	models       []backends.Model

	// choosing covers the session's options.
	choosing    sync.Mutex
	options     []option
	firstEffort string

	// mu covers the rest, and the order of events.
	mu    sync.Mutex
	model string
	turn  *turn
	// unsent goes to the agent with the next prompt.
	unsent []sdk.ContentBlock
	// prompted is set by the first prompt, and planning while the agent believes itself in plan mode.
	prompted, planning bool
	lastKey            int
	// calls are those that have not ended, by id, and texts the open ones, by the id of the call that they nest under.
	calls map[string]*call
	texts map[string]*text
	// status is the provider's answer to the model call that failed, if the plugin told.
	status     int
	pluginRuns bool
	// used is the context's fill.
	used     int64
	commands []backends.Command
	listed   chan struct{}
}

func newSession(b backend, host backends.Host) *session {
	s := &session{
		habits: b.habits(), preset: b.preset, label: b.traits().Label, host: host,
		calls: map[string]*call{}, texts: map[string]*text{}, listed: make(chan struct{}),
	}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

func (s *session) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *session) emit(event thread.Event) {
	if s.life.Err() == nil {
		s.host.Emit(event)
	}
}

// newKey names an item. An agent's ids may come from its provider, and some providers repeat theirs.
func (s *session) newKey() string {
	s.lastKey++
	return strconv.Itoa(s.lastKey)
}

func (s *session) listCommands(ctx context.Context) []backends.Command {
	select {
	case <-s.listed:
	case <-ctx.Done():
	case <-time.After(commandsWithin):
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands
}

func (s *session) isCommand(ctx context.Context, text string) bool {
	return strings.HasPrefix(text, "/") && slices.ContainsFunc(s.listCommands(ctx), func(command backends.Command) bool {
		return strings.Fields(text)[0] == "/"+command.Name
	})
}

// SetMode reaches the agent with the next prompt.
func (s *session) SetMode(_ context.Context, mode thread.Mode) error {
	s.locked(func() {
		if s.turn != nil {
			s.turn.mode = mode
		}
	})
	return nil
}

func (s *session) StopTask(context.Context, string) error {
	return thread.Problemf(thread.ProblemNotFound, "%s runs nothing in the background.", s.label)
}

// watch reports the end of a process that nobody closed.
func (s *session) watch() {
	<-s.peer.done
	if s.life.Err() == nil {
		problem := s.peer.process.Crash()
		s.locked(func() {
			s.emit(thread.SessionEnded{Problem: problem})
			s.end()
		})
		s.Close()
	}
}

func (s *session) Close() {
	s.locked(s.end)
	if s.peer != nil {
		s.peer.close()
	}
}
