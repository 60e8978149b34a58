package codex

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"reins/thread"
)

// Codex does not say when it will retry. It doubles these delays with each attempt, unless the provider names one.
const (
	firstRetry     = 200 * time.Millisecond
	firstReconnect = 5 * time.Second
	lastReconnect  = time.Minute
)

type turnError struct {
	Message, AdditionalDetails string
	// CodexErrorInfo is the kind as a string, or an object with the kind as its one key.
	CodexErrorInfo json.RawMessage
}

func (e turnError) kind() (kind string, status int) {
	for kind, info := range decode[map[string]struct{ HTTPStatusCode int }](e.CodexErrorInfo) {
		return kind, info.HTTPStatusCode
	}
	return decode[string](e.CodexErrorInfo), 0
}

func (e turnError) problem(signIn string) *thread.Problem {
	// A provider's refusal comes as its whole JSON body.
	cause := cmp.Or(decode[struct{ Error struct{ Message string } }]([]byte(e.Message)).Error.Message, e.Message, "it gave no reason.")
	problem := thread.Problemf(thread.ProblemModel, "Codex could not finish the turn: %s", cause)
	problem.Detail = e.AdditionalDetails
	switch kind, status := e.kind(); {
	case kind == "unauthorized" || status == http.StatusUnauthorized:
		problem.Code, problem.Message, problem.Detail = thread.ProblemSignedOut, "The model's provider did not accept Codex's sign-in.", cause
		return problem.WithRemedy("Run `%s` in a terminal, or correct the provider's key.", signIn)
	case strings.HasSuffix(kind, "LimitExceeded") || status == http.StatusTooManyRequests:
		problem.Code = thread.ProblemRateLimited
		return problem.WithRemedy("Wait for the limit to reset, or use another model or account.")
	case kind == "contextWindowExceeded":
		problem.Code = thread.ProblemContextFull
		return problem.WithRemedy("Free some context with `/compact` or `/clear`, or continue in a new thread.")
	case kind == "modelNotFound" || status == http.StatusNotFound:
		return problem.WithRemedy("Choose another model.")
	}
	return problem.WithRemedy("Retry. If it happens again, check the network and the provider's status, or choose another model.")
}

func (s *session) modelFailed(a *agent, failure turnError, willRetry bool) {
	if !willRetry {
		a.failure = failure
		return
	}
	s.dropTexts(a)
	if a == s.root {
		s.emit(thread.Retrying{Retry: a.retry(failure, time.Now())})
	}
}

func (a *agent) retry(failure turnError, now time.Time) thread.Retry {
	retry := thread.Retry{Cause: cmp.Or(failure.AdditionalDetails, failure.Message)}
	_, _ = fmt.Sscanf(failure.Message, "Reconnecting... %d/%d", &retry.Attempt, &retry.MaxAttempts) // Else they stay unknown.
	switch {
	case strings.Contains(failure.Message, "waiting for network"):
		retry.At = now.Add(min(firstReconnect<<min(a.outages, 4), lastReconnect)).UnixMilli()
		a.outages++
		retry.Attempt = a.outages
	// After an HTTP error the time stays unknown: the response may have named a delay that we never see.
	case retry.Attempt > 0 && strings.HasPrefix(retry.Cause, "stream disconnected") && !strings.Contains(retry.Cause, "try again in"):
		retry.At = now.Add(firstRetry << min(retry.Attempt-1, 20)).UnixMilli()
	}
	return retry
}
