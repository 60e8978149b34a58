package acp

import (
	"context"
	"encoding/base64"
	"os"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"reins/backends"
	"reins/backends/instructions"
	"reins/thread"
)

func (s *session) Send(ctx context.Context, input backends.Input) error {
	return s.send(ctx, input, s.isCommand(ctx, input.Text))
}

func (s *session) Compact(ctx context.Context, input backends.Input) error {
	if !s.compacts && !s.isCommand(ctx, "/compact") {
		return thread.Invalidf("%s cannot be told to summarize its context.", s.label).
			WithRemedy("Use `/clear`, or continue in a new thread.")
	}
	input.Text = strings.TrimSpace("/compact " + input.Text)
	return s.send(ctx, input, true)
}

func (s *session) send(ctx context.Context, input backends.Input, isCommand bool) error {
	content, err := s.content(input)
	if err == nil {
		err = s.choose(ctx, input.Settings)
	}
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.turn != nil {
		return thread.Problemf(thread.ProblemConflict, "%s is still busy with the last message.", s.label)
	}
	t := s.beginTurn(input.Settings.Mode)
	if !s.prompted && s.launch.Resume == "" && !s.plugged {
		s.say(s.projectInstructions())
	}
	s.say(input.Background)
	s.say(s.modeNote(t.mode, !isCommand))
	switch {
	case !isCommand:
		s.unsent = append(s.unsent, content...)
		s.promptUnsent(t)
	case len(s.unsent) == 0:
		s.prompt(t, content)
	default:
		// A command must lead its prompt, and would take what follows for its arguments.
		s.say("The user's command comes next. Until then do nothing, and reply only: OK")
		t.command = content
		s.promptUnsent(t)
	}
	return nil
}

// Steer joins the running prompt if the agent lets it, and else follows it within the same turn.
func (s *session) Steer(_ context.Context, input backends.Input) error {
	content, err := s.content(input)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.turn == nil || s.turn.stopped() {
		return thread.Problemf(thread.ProblemConflict, "%s has no turn that can be steered.", s.label)
	}
	s.say(input.Background)
	s.say(s.modeNote(s.turn.mode, false))
	if s.unsent = append(s.unsent, content...); s.joins {
		s.promptUnsent(s.turn)
	}
	return nil
}

// say adds a paragraph to the next prompt.
func (s *session) say(text string) {
	if text != "" {
		s.unsent = append(s.unsent, sdk.TextBlock(text+"\n\n"))
	}
}

func (s *session) promptUnsent(t *turn) {
	content := s.unsent
	s.unsent = nil
	// An agent would take it for a command, and OpenCode drops one that it does not know.
	if len(content) > 0 && content[0].Text != nil && strings.IndexAny(strings.TrimSpace(content[0].Text.Text), "/$") == 0 {
		content = append([]sdk.ContentBlock{sdk.TextBlock("The user writes:\n\n")}, content...)
	}
	s.prompt(t, content)
}

func (s *session) content(input backends.Input) (content []sdk.ContentBlock, err error) {
	if input.Text != "" {
		content = append(content, sdk.TextBlock(input.Text))
	}
	for _, image := range input.Images {
		if !s.can.PromptCapabilities.Image {
			return nil, thread.Invalidf("%s takes no images.", s.label).WithRemedy("Send the message without `%s`.", image.Name)
		}
		data, err := os.ReadFile(image.Path)
		if err != nil {
			return nil, err
		}
		content = append(content, sdk.ImageBlock(base64.StdEncoding.EncodeToString(data), image.MediaType))
	}
	return content, nil
}

// projectInstructions are those that the agent does not read by itself.
func (s *session) projectInstructions() string {
	for _, name := range s.instructions {
		if text := instructions.Gather(s.launch.Dir, name); text != "" && !s.launch.Trusted {
			return text
		}
	}
	return ""
}
