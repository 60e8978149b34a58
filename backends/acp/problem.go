package acp

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"reins/thread"
)

const (
	authRequired = -32000
	waitOrSwitch = "Wait for the limit to reset, or use another model or account."
)

// The protocol has no codes for these, so they are known by the providers' words.
var (
	rateLimited = thread.Pattern(`(?i)rate.?limit|quota|too many requests|usage limit`)
	contextFull = thread.Pattern(`(?i)ContextOverflow|context (length|window|limit)|prompt is too long|maximum number of tokens`)
	badKey      = thread.Pattern(`(?i)api.key (is )?(not valid|invalid|missing)|(invalid|incorrect) (x-)?api.key`)
)

// cause is the most telling part of a refusal. A provider's own comes as its whole JSON body.
func cause(refusal *sdk.RequestError) string {
	text := strings.TrimPrefix(refusal.Message, "Internal error: ")
	return cmp.Or(decode[struct{ Details string }](refusal.Data).Details, decode[struct{ Error struct{ Message string } }]([]byte(text)).Error.Message, text)
}

func (s *session) signedOut(detail string) *thread.Problem {
	problem := thread.Problemf(thread.ProblemSignedOut, "%s is not signed in.", s.label).WithRemedy("Start it in a terminal and sign in.")
	if command := s.preset.traits().SignInCommand; command != "" {
		problem = problem.WithRemedy("Run `%s` in a terminal and sign in.", command)
	}
	problem.Detail = detail
	return problem
}

func (s *session) startProblem(err error) error {
	refusal, refused := errors.AsType[*sdk.RequestError](err)
	switch {
	case !refused:
		return err
	case refusal.Code == authRequired:
		return s.signedOut(cause(refusal))
	}
	return thread.Invalidf("%s could not start a session: %s", s.label, cause(refusal)).
		WithRemedy("Check that `%s` starts in a terminal in this folder.", s.info.Path)
}

// promptProblem says why a prompt failed, if it did.
func (s *session) promptProblem(result promptResult, err error) *thread.Problem {
	refusal, refused := errors.AsType[*sdk.RequestError](err)
	if err != nil && !refused {
		return thread.AsProblem(err)
	}
	if !refused {
		switch result.StopReason {
		case "max_tokens":
			return thread.Problemf(thread.ProblemContextFull, "%s stopped at the model's limit of tokens.", s.label).WithRemedy("Tell it to go on, or continue in a new thread.")
		case "max_turn_requests":
			return thread.Problemf(thread.ProblemModel, "%s stopped at its limit of steps, or found itself in a loop.", s.label).WithRemedy("Tell it how to go on.")
		case "refusal":
			return thread.Problemf(thread.ProblemModel, "The model refused to go on.").WithRemedy("Reword the message, or choose another model.")
		}
		return nil
	}
	text, status := cause(refusal), cmp.Or(s.status, refusal.Code)
	problem := thread.Problemf(thread.ProblemModel, "%s could not finish the turn: %s", s.label, text)
	switch {
	case refusal.Code == authRequired || status == http.StatusUnauthorized || badKey().MatchString(text):
		return s.signedOut(text)
	case status == http.StatusTooManyRequests || rateLimited().MatchString(text):
		problem.Code = thread.ProblemRateLimited
		return problem.WithRemedy(waitOrSwitch)
	case contextFull().MatchString(text + string(refusal.Data)):
		problem.Code = thread.ProblemContextFull
		return problem.WithRemedy("Free some context with `/clear`, or continue in a new thread.")
	}
	return problem.WithRemedy("Retry. If it happens again, check the network and the provider's status, or choose another model.")
}
