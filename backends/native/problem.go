package native

import (
	"errors"
	"time"

	"reins/backends/native/journal"
	"reins/backends/native/llm"
	"reins/backends/native/loop"
	"reins/thread"
)

// problem words why a turn failed.
func (t *turn) problem(err error) *thread.Problem {
	name := t.model.Name()
	var problem *thread.Problem
	failed, fromModel := errors.AsType[*llm.Error](err)
	switch {
	case errors.Is(err, loop.ErrStuck):
		return thread.Problemf(thread.ProblemModel, "Reins stopped the turn: step after step, the model's calls failed or brought nothing new.").
			WithRemedy("Tell it what to try, or choose another model.")
	case errors.Is(err, loop.ErrOverflow):
		problem = thread.Problemf(thread.ProblemContextFull, "The context does not fit `%s`, and nothing more can be squeezed out.", name).
			WithRemedy("Continue in a new thread, send a shorter message, or choose a model with a larger window.")
		if bare := (journal.Context{Setup: t.conversation.Setup}); t.model.Window > 0 && bare.Tokens() > t.model.Window/2 {
			problem = problem.WithRemedy("Its window of %d tokens is too small for an agent. Raise the server's context size to 32,000 or more, or choose another model.", t.model.Window)
		}
	case fromModel:
		return modelProblem(t.model.Model, failed)
	default:
		return thread.AsProblem(err)
	}
	if fromModel {
		problem.Detail = failed.Message
	}
	return problem
}

func modelProblem(model llm.Model, failed *llm.Error) (problem *thread.Problem) {
	switch provider := model.Provider; failed.Failure {
	case llm.Unauthorized:
		problem = thread.Problemf(thread.ProblemSignedOut, "`%s` did not accept the key.", provider).WithRemedy("Check the key in Settings, under Models.")
	case llm.NoSuchModel:
		problem = thread.Problemf(thread.ProblemModel, "`%s` has no model `%s`.", provider, model.ID).WithRemedy("Choose another model, or check the provider's address in Settings.")
	case llm.Unreachable:
		problem = thread.Problemf(thread.ProblemModel, "`%s` cannot be reached.", provider).WithRemedy("Check that it is running and that its address in Settings is right, then retry.")
	case llm.OutOfQuota:
		problem = thread.Problemf(thread.ProblemRateLimited, "The account at `%s` is out of credit or quota.", provider).WithRemedy("Add credit, or choose a model of another provider.")
	case llm.RateLimited:
		problem = thread.Problemf(thread.ProblemRateLimited, "`%s` is limiting the rate of requests.", provider).WithRemedy("Retry in a while, or choose another model.")
		if failed.RetryAfter > 0 {
			problem.ResetsAt = time.Now().Add(failed.RetryAfter).UnixMilli()
			problem = problem.WithRemedy("Retry in %s, or choose another model.", failed.RetryAfter.Round(time.Second))
		}
	case llm.Transient:
		problem = thread.Problemf(thread.ProblemModel, "`%s` kept failing.", model.Name()).WithRemedy("Retry, or name fallback models in Settings.")
	default:
		problem = thread.Problemf(thread.ProblemModel, "`%s` refused the request.", model.Name()).WithRemedy("Retry, or choose another model. If it keeps failing, rebuild the context.")
	}
	problem.Detail = failed.Message
	return problem
}
