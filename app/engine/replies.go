package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"reins/thread"
)

// Ask implements backends.Host.
func (s *session) Ask(ctx context.Context, key string, questions []thread.Question) (thread.Answer, error) {
	return s.askAbout(ctx, key, thread.Item{Kind: thread.ItemQuestion, Questions: questions})
}

// ProposePlan implements backends.Host.
func (s *session) ProposePlan(ctx context.Context, key, plan string) (thread.Answer, error) {
	return s.askAbout(ctx, key, thread.Item{Kind: thread.ItemPlan, Text: plan})
}

func (s *session) askAbout(ctx context.Context, key string, item thread.Item) (thread.Answer, error) {
	var id string
	var w *waiter
	s.do(func(r *runner) {
		item.Seq = s.putItem(key, "", item)
		id, w = r.raise(requestAbout(item))
	})
	return s.await(ctx, id, w)
}

func requestAbout(item thread.Item) thread.Request {
	if item.Kind == thread.ItemPlan {
		return thread.Request{Kind: thread.RequestPlan, Item: item.Seq, Plan: item.Text}
	}
	return thread.Request{Kind: thread.RequestQuestion, Item: item.Seq, Questions: item.Questions}
}

// wantReply asks about a plan or questions that no session waits on. A new plan replaces the one before.
func (r *runner) wantReply(seq int64) {
	item, err := r.item(seq)
	if err != nil {
		return
	}
	request := requestAbout(item)
	request.Detached = true
	r.expireRequests(func(other thread.Request) bool {
		return other.Detached && (other.Item == seq || other.Kind == thread.RequestPlan && request.Kind == thread.RequestPlan)
	})
	r.raise(request)
}

func (r *runner) answerPlan(request thread.Request, answer thread.Answer, by thread.Decider) error {
	if !answer.Accept {
		if answer.FromUser = answer.Reason != "" && by == thread.ByUser; answer.FromUser && !request.Detached {
			r.addItem(thread.Item{Kind: thread.ItemUser, Text: answer.Reason})
		}
		text := answer.Reason
		answer.Reason = cmp.Or(answer.Reason, "The user has not accepted the plan. Stop here and wait for their next message.")
		return r.deliverAnswer(request, answer, text)
	}
	settings := r.thread.Settings
	answer.Mode = cmp.Or(answer.Mode, thread.ModeAsk)
	settings.Mode = answer.Mode
	if settings.Mode == thread.ModePlan {
		return thread.Invalidf("A plan cannot be carried out in plan mode.").WithRemedy("Choose another mode.")
	}
	if err := r.Check(settings); err != nil {
		return err
	}
	r.thread.Settings = settings
	r.rejudge()
	if !request.Detached {
		r.notice(fmt.Sprintf("Plan accepted, in %s mode.", settings.Mode))
		return r.deliverAnswer(request, answer, "")
	}
	// The plan's own turn runs in plan mode to its end, so the acceptance must not steer it.
	r.closeRequest(request.ID)
	r.putNext(thread.Message{ID: request.ID, Text: "The plan is accepted. Carry it out.", Settings: settings})
	r.resumeQueue()
	return nil
}

func (r *runner) answerQuestions(request thread.Request, answer thread.Answer) error {
	if !answer.Accept {
		answer.Reason = cmp.Or(answer.Reason, "The user skipped the question.")
		return r.deliverAnswer(request, answer, "")
	}
	if len(answer.Answers) != len(request.Questions) {
		return thread.Invalidf("There are %d questions but %d answers.", len(request.Questions), len(answer.Answers))
	}
	item, err := r.item(request.Item)
	if err != nil {
		return err
	}
	item.Questions = slices.Clone(request.Questions)
	var lines, secrets []string
	for i := range item.Questions {
		question := &item.Questions[i]
		if question.Answer = answer.Answers[i]; question.Secret {
			secrets = append(secrets, answerText(*question))
			question.Answer = []string{"(hidden)"}
		}
		lines = append(lines, answerText(*question))
	}
	r.putItem(item)
	if request.Detached && len(secrets) > 0 {
		r.unstored[request.ID] = unstored{secrets: "The user's answers that their next message hides:\n\n" + strings.Join(secrets, "\n\n")}
	}
	return r.deliverAnswer(request, answer, strings.Join(lines, "\n\n"))
}

func answerText(question thread.Question) string {
	return question.Text + "\n" + strings.Join(question.Answer, ", ")
}
