package codex

import (
	"testing"

	"reins/thread"
)

var catalogue = decode[[]model]([]byte(`[
	{"id":"gpt-9","isDefault":true,"defaultReasoningEffort":"medium","supportedReasoningEfforts":[{"reasoningEffort":"low"},{"reasoningEffort":"max"}]},
	{"id":"gpt-9-luna","defaultReasoningEffort":"high","supportedReasoningEfforts":[{"reasoningEffort":"minimal"}]}]`))

func TestEmptySettingsMeanTheUsersDefaults(t *testing.T) {
	for _, test := range []struct {
		config      config
		given, want thread.Settings
	}{
		{config{}, thread.Settings{}, thread.Settings{Model: "gpt-9", Effort: "medium"}},
		{config{Model: "own", Effort: "max"}, thread.Settings{}, thread.Settings{Model: "own", Effort: "max"}},
		{config{Effort: "max"}, thread.Settings{Effort: "low"}, thread.Settings{Model: "gpt-9", Effort: "low"}},
		{config{Effort: "max"}, thread.Settings{Model: "gpt-9-luna"}, thread.Settings{Model: "gpt-9-luna", Effort: "high"}},
	} {
		expect(t, "settings", setup{config: test.config, models: catalogue}.resolve(test.given), test.want)
	}
}

func TestOnlyOpenAIIsAskedForItsSmallModel(t *testing.T) {
	for want, config := range map[string]config{
		"gpt-9-luna minimal": {Model: "gpt-9"},
		"gpt-9 low":          {BaseURL: "http://gateway.invalid"},
		"own ":               {Provider: "local", Model: "own"},
	} {
		model, effort := setup{config: config, models: catalogue}.cheapest()
		expect(t, "model and effort", model+" "+effort, want)
	}
}

func TestErrorKinds(t *testing.T) {
	for info, want := range map[string]thread.ProblemCode{
		`"unauthorized"`: thread.ProblemSignedOut,
		`{"httpConnectionFailed":{"httpStatusCode":401}}`:          thread.ProblemSignedOut,
		`{"responseTooManyFailedAttempts":{"httpStatusCode":429}}`: thread.ProblemRateLimited,
		`"usageLimitExceeded"`:                                     thread.ProblemRateLimited,
		`"contextWindowExceeded"`:                                  thread.ProblemContextFull,
		`[7]`:                                                      thread.ProblemModel,
	} {
		problem := turnError{Message: "cause", CodexErrorInfo: []byte(info)}.problem("codex login")
		expect(t, info, problem.Code, want)
		expect(t, info+" has a remedy", problem.Remedy != "", true)
	}
}
