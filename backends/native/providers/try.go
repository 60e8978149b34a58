package providers

import (
	"context"
	"errors"
	"strings"
	"time"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

const (
	tryWithin = 2 * time.Minute
	// workableWindow leaves room for a few files beside the system prompt and the tools.
	workableWindow = 16_000
)

// Try has the provider's default model say one line, as a turn would. It saves nothing.
func (r *Registry) Try(ctx context.Context, env []string, draft backends.ProviderDraft) (trial backends.ProviderTrial, err error) {
	ctx, cancel := context.WithTimeout(ctx, tryWithin)
	defer cancel()
	saved, err := r.keyOf(draft)
	if err != nil {
		return trial, err
	}
	s := newSource(draft.Config, saved, env)
	if s.problem != nil {
		return trial, s.problem
	}
	r.list(s, true)
	id, own := strings.CutPrefix(r.setUp.Load().DefaultModel, s.Name+"/")
	if !own {
		id, err = r.usualModel(ctx, s)
	}
	var choice Choice
	if err == nil {
		choice, err = r.choose(ctx, s, id)
	}
	began := time.Now()
	if err == nil {
		question := &llm.Message{Role: llm.User, Parts: []llm.Part{{Kind: llm.Text, Text: "Reply with the word OK."}}}
		request := llm.Request{Model: choice.Model, System: "This is a test of the connection.", Messages: []*llm.Message{question}}
		_, err = r.config.Connect(choice.Endpoint, choice.Model).Stream(ctx, request, func(llm.Delta) {})
	}
	if err != nil {
		return trial, s.explain(id, err)
	}
	trial = backends.ProviderTrial{Model: choice.facts, Milliseconds: time.Since(began).Milliseconds()}
	if choice.Window > 0 && choice.Window < workableWindow {
		trial.Warning = thread.Problemf(thread.ProblemContextFull, "A context of %d tokens is too small for most work.", choice.Window).
			WithRemedy("Give the model 32768 or more%s.", map[string]string{
				ollama: ", by starting Ollama with `OLLAMA_CONTEXT_LENGTH=32768`", llamaCpp: ", with `--ctx-size 32768`", lmStudio: " when you load it",
			}[s.Kind])
	}
	return trial, nil
}

func (s source) explain(id string, err error) error {
	failed, ok := errors.AsType[*llm.Error](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return thread.Problemf(thread.ProblemHung, "`%s` gave no answer within two minutes.", s.Name)
	case !ok:
		return err
	case failed.Failure == llm.Unreachable:
		return s.unreachable(failed.Message)
	case failed.Failure == llm.Unauthorized:
		return s.rejected(failed.Message)
	}
	problem := &thread.Problem{Code: thread.ProblemModel, Message: "The call of `" + id + "` failed.", Detail: failed.Message}
	switch {
	case failed.Failure == llm.OutOfQuota:
		problem.Remedy = "The account has no credit left."
	case failed.Failure == llm.NoSuchModel || failed.Status == 404:
		problem.Remedy = "Check the model's id and the address, which often ends in `/v1`."
	case failed.Failure == llm.RateLimited || failed.Failure == llm.Transient:
		problem.Remedy = "Try again in a moment."
	}
	return problem
}
