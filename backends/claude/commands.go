package claude

import (
	"context"
	"encoding/base64"
	"os"
	"strings"

	"github.com/google/uuid"

	"reins/backends"
	"reins/thread"
)

type userMessage struct {
	Type    string  `json:"type"`
	ID      string  `json:"uuid"`
	Parent  *string `json:"parent_tool_use_id"`
	Message object  `json:"message"`
	// ClientComposed keeps the harness from expanding mentions and commands.
	ClientComposed bool `json:"client_composed,omitempty"`
	// ShouldQuery, if false, adds the message to the context without calling the model.
	ShouldQuery *bool `json:"shouldQuery,omitempty"`
}

func newMessage(blocks ...object) userMessage {
	return userMessage{Type: "user", ID: ownPrefix + uuid.NewString()[len(ownPrefix):], Message: object{"role": "user", "content": blocks}}
}

func textBlock(text string) object { return object{"type": "text", "text": text} }

// messagesFor gives the background a message of its own, so that the user's text is still expanded.
func messagesFor(input backends.Input) ([]userMessage, error) {
	var blocks []object
	for _, image := range input.Images {
		data, err := os.ReadFile(image.Path)
		if err != nil {
			return nil, thread.Problemf(thread.ProblemNotFound, "The image `%s` cannot be read: %v.", image.Name, err).
				WithRemedy("Attach it again.")
		}
		source := object{"type": "base64", "media_type": image.MediaType, "data": base64.StdEncoding.EncodeToString(data)}
		blocks = append(blocks, object{"type": "image", "source": source})
	}
	if strings.TrimSpace(input.Text) != "" {
		blocks = append(blocks, textBlock(input.Text))
	}
	if len(blocks) == 0 {
		return nil, thread.Invalidf("The message is empty.")
	}
	if input.Background == "" {
		return []userMessage{newMessage(blocks...)}, nil
	}
	background := newMessage(textBlock(input.Background))
	background.ClientComposed, background.ShouldQuery = true, new(false)
	return []userMessage{background, newMessage(blocks...)}, nil
}

// command runs do while no other command runs.
func (s *session) command(ctx context.Context, do func() error) error {
	select {
	case s.commanding <- struct{}{}:
		defer func() { <-s.commanding }()
		return do()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *session) Send(ctx context.Context, input backends.Input) error {
	return s.command(ctx, func() error {
		if err := s.applySettings(ctx, input.Settings); err != nil {
			return err
		}
		return s.deliver(ctx, input, true)
	})
}

func (s *session) Steer(ctx context.Context, input backends.Input) error {
	return s.command(ctx, func() error { return s.deliver(ctx, input, false) })
}

func (s *session) Compact(ctx context.Context, input backends.Input) error {
	input.Text, input.Images = strings.TrimSpace("/compact "+input.Text), nil
	return s.Send(ctx, input)
}

func (s *session) deliver(ctx context.Context, input backends.Input, mayBegin bool) error {
	messages, err := messagesFor(input)
	if err != nil {
		return err
	}
	if !s.admit(messages, mayBegin) {
		return thread.Problemf(thread.ProblemConflict, "No turn is running.")
	}
	for _, message := range messages {
		if err := s.process.WriteJSON(ctx, message); err != nil {
			return err
		}
	}
	return nil
}

// admit makes the turn wait for the messages. It reports false if there is no turn for them.
func (s *session) admit(messages []userMessage, mayBegin bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !mayBegin && (s.turn == nil || s.turn.stopping) {
		return false
	}
	s.beginTurn()
	for _, message := range messages {
		s.turn.inputs = append(s.turn.inputs, turnInput{id: message.ID})
	}
	return true
}

func (s *session) applySettings(ctx context.Context, settings thread.Settings) error {
	if err := s.profile.checkEffort(settings.Effort); err != nil {
		return err
	}
	if model := s.profile.modelFor(settings.Model); s.profile.resolve(model) != s.model {
		err := s.request(ctx, object{"subtype": "set_model", "model": model}, nil)
		if thread.IsProblem(err, thread.ProblemInvalid) {
			problem := thread.Problemf(thread.ProblemModel, "%s cannot switch to the model `%s`.", label, model).WithRemedy("Choose another model.")
			problem.Detail = err.Error()
			return problem
		} else if err != nil {
			return err
		}
		s.model = s.profile.resolve(model)
	}
	if err := override(ctx, s.connection, "effortLevel", &s.effort, settings.Effort); err != nil {
		return err
	}
	return s.applyMode(ctx, settings.Mode)
}

// override changes one of the harness's settings for this process. The zero value hands it back to the user's files.
func override[T comparable](ctx context.Context, c *connection, key string, current *T, wanted T) error {
	if *current == wanted {
		return nil
	}
	settings := object{key: nil}
	if wanted != *new(T) {
		settings[key] = wanted
	}
	if err := c.request(ctx, object{"subtype": "apply_flag_settings", "settings": settings}, nil); err != nil {
		return err
	}
	*current = wanted
	return nil
}

func (s *session) SetMode(ctx context.Context, mode thread.Mode) error {
	return s.command(ctx, func() error { return s.applyMode(ctx, mode) })
}

// applyMode tells the harness only whether to plan. All that a mode allows is the host's own allow.
func (s *session) applyMode(ctx context.Context, mode thread.Mode) error {
	wanted := "default"
	if mode == thread.ModePlan {
		wanted = "plan"
	}
	// Commands embedded in a skill pass no hook, so plan mode must do without them.
	if err := override(ctx, s.connection, "disableSkillShellExecution", &s.skillShellOff, mode == thread.ModePlan); err != nil {
		return err
	}
	s.mu.Lock()
	current := s.permissionMode
	s.mode = mode
	s.mu.Unlock()
	if current == wanted {
		return nil
	}
	if err := s.request(ctx, object{"subtype": "set_permission_mode", "mode": wanted}, nil); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.permissionMode = wanted
	return nil
}

func (s *session) Interrupt(ctx context.Context) error {
	return s.command(ctx, func() error {
		s.mu.Lock()
		running := s.turn != nil
		if running {
			s.turn.stopping = true
		}
		s.mu.Unlock()
		if !running {
			return nil
		}
		return s.request(ctx, object{"subtype": "interrupt", "cancel_queued": true}, nil)
	})
}

func (s *session) StopTask(ctx context.Context, id string) error {
	return s.request(ctx, object{"subtype": "stop_task", "task_id": id}, nil)
}
