// Package setback reads a failed turn's problem for what every harness leaves unsaid: when a limit ends, and that a session is beyond use.
package setback

import (
	"regexp"
	"time"

	"reins/thread"
)

func pattern(expression string) func() *regexp.Regexp {
	return thread.Pattern("(?is)" + expression)
}

// The providers' words for something in a conversation that they will refuse every time.
var (
	badImage = pattern(`(could not process|unable to process( input)?|invalid|unsupported)[ _]image|` +
		`image.{0,80}(exceeds?|too large|not (a )?valid|does not (match|represent)|cannot be empty|could not be processed)`)
	brokenHistory = pattern("tool_use.{0,40}without.{0,5}tool_result|unexpected .?tool_use_id|tool use concurrency|" +
		"no tool (output|call) found|must be followed by tool messages|invalid .?signature.? in .?thinking|" +
		"thinking.{0,60}cannot be modified|encrypted content.{0,80}could not be|text content blocks must|without its required")
)

// Explain completes a problem, given the account's windows.
func Explain(problem *thread.Problem, limits []thread.Limit) {
	words := problem.Message + "\n" + problem.Detail
	switch {
	case problem.Code == thread.ProblemRateLimited && problem.ResetsAt == 0:
		for _, limit := range limits {
			if limit.UsedPercent >= 100 && limit.ResetsAt > time.Now().UnixMilli() {
				problem.ResetsAt = max(problem.ResetsAt, limit.ResetsAt)
			}
		}
	case problem.Code != thread.ProblemModel:
	case badImage().MatchString(words):
		problem.Code, problem.Remedy = thread.ProblemPoisoned, "The provider refuses an image. A rebuilt context leaves the images out."
	case brokenHistory().MatchString(words):
		problem.Code, problem.Remedy = thread.ProblemPoisoned, "The provider refuses the session's history. The context can be rebuilt from this thread."
	}
}
