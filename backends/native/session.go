package native

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"reins/backends"
	"reins/backends/native/conversation"
	"reins/backends/native/mcp"
	"reins/backends/native/tools"
	"reins/backends/native/tools/shell"
	"reins/backends/native/tools/web"
	"reins/backends/proc"
	"reins/backends/redact"
	"reins/thread"
)

// session implements backends.Session. Apart from what mu covers, only its one running turn uses it.
type session struct {
	Backend
	role
	options      backends.Options
	host         backends.Host
	guard        *keyGuard
	workspace    *tools.Workspace
	conversation *conversation.Conversation
	shell        *shell.Shell
	servers      *mcp.Servers
	webTools     []tools.Tool
	model        model
	// noticed holds the notices that are given only once.
	noticed map[string]bool
	// slots holds a token for each subagent that the turn waits on.
	slots chan struct{}
	// crew is nil for a subagent.
	crew *crew
	// starting is held while a turn is begun, which a subagent's report can do too.
	starting sync.Mutex

	mu sync.Mutex
	// turn is the newest, which may have ended.
	turn   *turn
	mode   thread.Mode
	closed bool
}

func (b Backend) Open(_ context.Context, options backends.Options, host backends.Host) (backends.Session, error) {
	resumed, err := conversation.Open(options.Journal, options.Resume)
	if err != nil {
		return nil, err
	}
	temp, err := os.MkdirTemp(proc.Getenv(options.Env, "TMPDIR"), "reins-")
	if err == nil {
		temp, err = filepath.EvalSymlinks(temp)
	}
	if err != nil {
		return nil, thread.Problemf(thread.ProblemCrashed, "The agent's temporary folder cannot be made: %v.", err).WithRemedy("Check `TMPDIR`.")
	}
	place := options.Place
	place.Env = b.Providers.Scrub(place.Env)
	crew := newCrew(host)
	s := b.newSession(options, crew, resumed, &tools.Workspace{
		Place: place, ExtraFolders: options.ExtraFolders, Closed: options.Closed, Readable: options.Readable, Open: options.Open,
		Temp: temp, Own: backends.OwnFolders{Memory: []string{temp}},
	})
	s.servers, s.crew, crew.wake = b.Servers.Connect(place), crew, s.wake
	s.shell.Prepare()
	return s, nil
}

// newSession makes all that an agent has to itself, and completes its workspace.
func (b Backend) newSession(options backends.Options, host backends.Host, c *conversation.Conversation, workspace *tools.Workspace) *session {
	guard := &keyGuard{Host: host, held: map[string]string{}}
	workspace.Host, workspace.Redactor, workspace.Seen = guard, redact.New(), func(path string) string { return c.Seen[path] }
	return &session{
		Backend: b, options: options, host: host, guard: guard, workspace: workspace, conversation: c,
		shell: shell.New(workspace), webTools: web.Tools(), noticed: map[string]bool{}, slots: make(chan struct{}, mostAtWork),
	}
}

func (s *session) Send(ctx context.Context, input backends.Input) error {
	s.starting.Lock()
	defer s.starting.Unlock()
	if t := s.newest(); t != nil && t.unprompted && s.Steer(ctx, input) == nil {
		return s.SetMode(ctx, input.Settings.Mode)
	}
	t, err := s.newTurn(ctx, input.Settings)
	if err == nil {
		err = t.hear(input)
	}
	if err != nil {
		return err
	}
	return s.start(t, t.work)
}

func (s *session) Compact(ctx context.Context, input backends.Input) error {
	s.starting.Lock()
	defer s.starting.Unlock()
	t, err := s.newTurn(ctx, input.Settings)
	if err != nil {
		return err
	}
	t.inbox.close(true)
	return s.start(t, func(ctx context.Context) error { return t.compactOnRequest(ctx, input.Text) })
}

// start runs a turn in the background.
func (s *session) start(t *turn, work func(context.Context) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return context.Canceled
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.turn, t.cancel = t, cancel
	s.host.Emit(thread.TurnStarted{})
	go func() {
		defer close(t.ended)
		defer cancel()
		ended := t.end(ctx, thread.Safely(func() error { return work(ctx) }))
		ended.Mark = s.conversation.Mark()
		s.host.Emit(ended)
	}()
	return nil
}

func (s *session) newest() *turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.turn
}

func (s *session) Steer(_ context.Context, input backends.Input) error {
	message, err := messageOf(input)
	if t := s.newest(); err == nil && (t == nil || !t.inbox.put(message)) {
		return thread.Problemf(thread.ProblemConflict, "The turn is over.")
	}
	return err
}

func (s *session) SetMode(_ context.Context, mode thread.Mode) error {
	s.setMode(mode)
	return nil
}

func (s *session) setMode(mode thread.Mode) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mode = cmp.Or(mode, thread.ModeAsk)
}

func (s *session) currentMode() thread.Mode {
	if s.readOnly {
		return thread.ModePlan
	} else if s.parent != nil {
		return s.parent.currentMode()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mode
}

func (s *session) Interrupt(context.Context) error {
	if t := s.newest(); t != nil {
		t.cancel()
	}
	return nil
}

func (s *session) StopTask(_ context.Context, id string) error {
	if s.crew.stop(id) {
		return nil
	}
	return s.shell.Stop(id)
}

func (s *session) Close() {
	s.mu.Lock()
	t := s.turn
	s.closed = true
	s.mu.Unlock()
	if t != nil {
		t.cancel()
		<-t.ended
	}
	s.crew.close()
	s.shell.Close()
	s.servers.Close()
	if err := os.RemoveAll(s.workspace.Temp); err != nil {
		slog.Warn("remove a session's temporary folder", "error", err)
	}
}
