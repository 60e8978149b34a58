package claude

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"reins/thread"
)

func (b backend) signedOut() *thread.Problem {
	return thread.Problemf(thread.ProblemSignedOut, "%s is not signed in.", label).
		WithRemedy("Run `%s` in a terminal, then retry.", b.signInCommand())
}

// turnProblem explains a failed result. failure is the turn's error message, if it had one.
func (b backend) turnProblem(result, failure *event) *thread.Problem {
	kind, text := "", cmp.Or(strings.Join(result.Errors, "\n"), result.Result, result.TerminalReason, result.Subtype)
	if failure != nil {
		kind, text = failure.Error, cmp.Or(failure.Message.Content.text(), text)
	}
	if failure != nil && failure.CommandOutcome.Kind == "failed" {
		return thread.Invalidf("The command failed: %s", strings.TrimPrefix(text, "Error: "))
	}
	if strings.HasPrefix(text, "Prompt is too long") {
		return thread.Problemf(thread.ProblemContextFull, "%s could not finish: %s", label, text).
			WithRemedy("Free some context with `/compact` or `/clear`, or continue in a new thread.")
	}
	var problem *thread.Problem
	switch kind {
	case "authentication_failed":
		problem = thread.Problemf(thread.ProblemSignedOut, "%s has no sign-in or API key that the model's provider accepts.", label).
			WithRemedy("Run `%s` in a terminal, or correct the key, then retry.", b.signInCommand())
	case "rate_limit":
		problem = thread.Problemf(thread.ProblemRateLimited, "%s has reached a rate or usage limit.", label).
			WithRemedy("Retry when the limit has reset, or choose another model.")
	case "billing_error":
		problem = thread.Problemf(thread.ProblemModel, "The account cannot pay for the request.").
			WithRemedy("Check its billing and credit, then retry.")
	case "overloaded", "server_error":
		return thread.Problemf(thread.ProblemModel, "The model's provider is failing: %s", text).
			WithRemedy("Retry in a moment, or choose another model.")
	default:
		return thread.Problemf(thread.ProblemModel, "%s could not finish: %s", label, text).
			WithRemedy("Retry. If it fails again, choose another model or free the context with `/compact`.")
	}
	problem.Detail = text
	return problem
}

// startupProblem explains a result that the harness gives in place of the handshake.
func startupProblem(result *event, resuming bool) *thread.Problem {
	problem := thread.Problemf(thread.ProblemCrashed, "%s refused to start (%s).", label, cmp.Or(result.StartupFailure, result.Subtype)).
		WithRemedy("Run `claude` in a terminal in this folder to see what it needs.")
	if resuming {
		problem = thread.Problemf(thread.ProblemSessionLost, "%s cannot resume its session of this thread.", label)
	}
	problem.Detail = strings.Join(result.Errors, "\n")
	return problem
}

var retryCauses = map[string]string{
	"authentication_failed": "The sign-in or API key was refused",
	"overloaded":            "The model is overloaded",
	"rate_limit":            "A rate limit was reached",
	"server_error":          "The model's provider had an error",
}

func retryOf(e *event, now time.Time) thread.Retry {
	cause := cmp.Or(retryCauses[e.Error], "The model call failed")
	if e.ErrorStatus != 0 {
		cause += fmt.Sprintf(" (HTTP %d)", e.ErrorStatus)
	}
	return thread.Retry{Cause: cause, Attempt: e.Attempt, MaxAttempts: e.MaxRetries, At: now.UnixMilli() + int64(e.RetryDelayMs)}
}
