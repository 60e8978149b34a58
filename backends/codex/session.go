package codex

import (
	"context"
	"strconv"
	"sync"

	"reins/backends"
	"reins/thread"
)

// session is one app server with one thread and that thread's subagents.
type session struct {
	place  backends.Place
	host   backends.Host
	signIn string
	client *client
	hooks  *hooks
	setup  setup
	// life ends with the session, and with it every question to the host.
	life context.Context
	end  context.CancelFunc

	// mu covers the rest, all agents and calls, and the order of events.
	mu        sync.Mutex
	root      *agent
	subagents map[string]*agent
	// held are the messages of subagents whose call is not known yet.
	held     []message
	settings thread.Settings
	// nextTurn, if set, is closed when the next turn begins.
	nextTurn chan struct{}
	// plan is the key of the running turn's last plan.
	plan string
	// rollout is the file in which Codex records the thread, once saved is set.
	rollout string
	saved   bool
	lastKey int
	tasks   []*call
	mail    mailbox
	// announced holds, by call id, a channel that is closed once the output has reached that call's hook.
	announced map[string]chan struct{}
	// requests withdraw the server's open requests, by id.
	requests map[string]context.CancelFunc
	limits   map[string][]thread.Limit
	// notices wait for a turn to appear in; noticed keeps each from appearing twice.
	notices []string
	noticed map[string]bool
}

func newSession(options backends.Options, host backends.Host, signIn string) *session {
	s := &session{
		place: options.Place, host: host, signIn: signIn, settings: options.Settings,
		subagents: map[string]*agent{}, announced: map[string]chan struct{}{}, requests: map[string]context.CancelFunc{},
		limits: map[string][]thread.Limit{}, noticed: map[string]bool{},
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.root = s.newAgent("")
	return s
}

func (s *session) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// unlocked lets go of s.mu while the host is asked. It takes it again even in a panic, since its holder will unlock it.
func (s *session) unlocked(ask func() (thread.Answer, error)) (thread.Answer, error) {
	s.mu.Unlock()
	defer s.mu.Lock()
	return ask()
}

func (s *session) emit(event thread.Event) {
	if s.life.Err() == nil {
		s.host.Emit(event)
	}
}

// newKey names an item. Codex's ids come from the model's provider, and some providers repeat theirs.
func (s *session) newKey() string {
	s.lastKey++
	return strconv.Itoa(s.lastKey)
}

// SetMode reaches the model with the next turn, also one that Codex begins itself.
func (s *session) SetMode(ctx context.Context, mode thread.Mode) error {
	var settings thread.Settings
	s.locked(func() { settings = s.settings })
	settings.Mode = mode
	return s.client.call(ctx, "thread/settings/update", s.apply(settings))
}

// watch reports the end of a process that nobody closed.
func (s *session) watch() {
	<-s.client.done
	if s.life.Err() == nil {
		problem := s.client.process.Crash()
		s.locked(func() { s.abandon(problem) })
		s.Close()
	}
}

// abandon ends the session from within.
func (s *session) abandon(problem *thread.Problem) {
	s.emit(thread.SessionEnded{Problem: problem})
	s.end()
}

func (s *session) Close() {
	s.locked(s.end)
	ctx, cancel := context.WithTimeout(context.Background(), closingMailWithin)
	defer cancel()
	_ = s.deliverMail(ctx) // A harness that is gone takes no mail.
	s.hooks.server.Close()
	s.client.close()
}
