package codex

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/google/uuid"

	"reins/backends"
	"reins/backends/proc"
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

func (s *session) Send(ctx context.Context, input backends.Input) error {
	if err := s.deliverMail(ctx); err != nil {
		return err
	}
	content, err := s.prepare(ctx, input)
	if err != nil {
		return err
	}
	params := s.apply(input.Settings)
	params["input"], params["clientUserMessageId"] = content, ownPrefix+uuid.NewString()
	return s.beginTurn(ctx, "turn/start", params)
}

// beginTurn returns once the turn runs, as Codex can neither steer nor interrupt it any sooner.
func (s *session) beginTurn(ctx context.Context, method string, params object) error {
	var begun chan struct{}
	s.locked(func() {
		if !s.root.running && s.nextTurn == nil {
			s.nextTurn = make(chan struct{})
		}
		begun = s.nextTurn
	})
	err := s.client.call(ctx, method, params)
	if err == nil && begun != nil {
		_, err = proc.Await(ctx, s.client.process, s.client.done, begun)
	}
	return err
}

// apply notes the settings and gives them as parameters. The host alone enforces the mode, plan mode included.
func (s *session) apply(settings thread.Settings) object {
	resolved, mode := s.setup.resolve(settings), "default"
	s.locked(func() { s.settings, s.root.model = settings, resolved.Model })
	if settings.Mode == thread.ModePlan {
		mode = "plan"
	}
	// Either runs commands as they are, but full access also makes the web search live.
	sandbox := object{"type": "externalSandbox", "networkAccess": "enabled"}
	if settings.Mode == thread.ModeFull {
		sandbox = object{"type": "dangerFullAccess"}
	}
	params := object{
		"threadId": s.root.id, "sandboxPolicy": sandbox,
		"collaborationMode": object{"mode": mode, "settings": object{"model": resolved.Model, "reasoning_effort": orNull(resolved.Effort)}},
	}
	// The API refuses summaries to organizations that are not verified, so with a key the user's configuration decides.
	if s.setup.subscribed && s.setup.config.Summary == "" {
		params["summary"] = "auto"
	}
	return params
}

// prepare hands over the input's background and returns the rest as Codex takes it.
func (s *session) prepare(ctx context.Context, input backends.Input) ([]object, error) {
	content, err := s.textInputs(ctx, input.Text)
	if err != nil {
		return nil, err
	}
	for _, image := range input.Images {
		content = append(content, object{"type": "localImage", "path": image.Path})
	}
	return content, s.inject(ctx, input.Background)
}

// textInputs turns a slash command into the skill of that name. Codex itself parses none.
func (s *session) textInputs(ctx context.Context, text string) ([]object, error) {
	if text == "" {
		return nil, nil
	}
	if command, ok := strings.CutPrefix(text, "/"); ok {
		skills, err := listSkills(ctx, s.client, s.place.Dir)
		if err != nil {
			return nil, err
		}
		for _, skill := range skills {
			if rest, ok := strings.CutPrefix(command, skill.Name); ok && (rest == "" || unicode.IsSpace(rune(rest[0]))) {
				return []object{textInput("$" + command), {"type": "skill", "name": skill.Name, "path": skill.Path}}, nil
			}
		}
	}
	return []object{textInput(text)}, nil
}

// inject adds text to the model's history, where Codex expands nothing.
func (s *session) inject(ctx context.Context, text string) error {
	if text == "" {
		return nil
	}
	return s.client.call(ctx, "thread/inject_items", object{"threadId": s.root.id, "items": []object{
		{"type": "message", "role": "user", "content": []object{{"type": "input_text", "text": text}}},
	}})
}

func (s *session) Steer(ctx context.Context, input backends.Input) error {
	conflict := thread.Problemf(thread.ProblemConflict, "Codex has no turn that can be steered.")
	turnID, running := s.turnOf(s.root)
	if !running {
		return conflict
	}
	content, err := s.prepare(ctx, input)
	if err != nil {
		return err
	}
	err = s.client.call(ctx, "turn/steer", object{"threadId": s.root.id, "expectedTurnId": turnID, "input": content})
	if refused, ok := errors.AsType[*rejection](err); ok {
		conflict.Detail = refused.Message
		return conflict
	}
	return err
}

func (s *session) Compact(ctx context.Context, input backends.Input) error {
	if err := s.client.call(ctx, "thread/settings/update", s.apply(input.Settings)); err != nil {
		return err
	}
	history := input.Background
	if input.Text != "" { // Compaction takes no instructions, but it reads the history.
		history += "\n\nWhen you summarize this conversation: " + input.Text
	}
	if err := s.inject(ctx, strings.TrimSpace(history)); err != nil {
		return err
	}
	return s.beginTurn(ctx, "thread/compact/start", object{"threadId": s.root.id})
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
