package codex

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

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
