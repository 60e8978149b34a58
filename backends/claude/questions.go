package claude

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"reins/thread"
)

func (s *session) ask(ctx context.Context, key string, input object) object {
	questions := questionsOf(input)
	answer, err := s.host.Ask(ctx, key, questionsOf(input))
	if err != nil {
		return deny(unanswered)
	}
	if !answer.Accept {
		return deny(strings.TrimSpace("The user skipped the questions. " + answer.Reason))
	}
	answers := object{}
	for i, chosen := range answer.Answers[:min(len(answer.Answers), len(questions))] {
		answers[questions[i].Text] = strings.Join(chosen, ", ")
	}
	answered := object{}
	maps.Copy(answered, input)
	answered["answers"] = answers
	return object{"behavior": "allow", "updatedInput": answered}
}

func questionsOf(input object) (questions []thread.Question) {
	for _, asked := range input.objects("questions") {
		question := thread.Question{Header: asked.text("header"), Text: asked.text("question"), Multiple: asked["multiSelect"] == true}
		for _, option := range asked.objects("options") {
			question.Options = append(question.Options, thread.Option{Label: option.text("label"), Description: option.text("description")})
		}
		questions = append(questions, question)
	}
	return questions
}

func (s *session) proposePlan(ctx context.Context, key, plan string) object {
	if strings.TrimSpace(plan) == "" {
		return deny("There is no plan to show the user. Write it to the plan file, then call this tool again.")
	}
	answer, err := s.host.ProposePlan(ctx, key, plan)
	if err != nil {
		return deny(unanswered)
	}
	if !answer.Accept {
		return deny(strings.TrimSpace("The user did not accept the plan, so keep planning. " + answer.Reason))
	}
	s.mu.Lock()
	s.mode = cmp.Or(answer.Mode, thread.ModeAsk)
	s.mu.Unlock()
	// Left to itself, the harness may pick a mode in which its own classifier decides.
	return object{"behavior": "allow", "updatedPermissions": []object{{"type": "setMode", "mode": "default", "destination": "session"}}}
}
