package backends

import (
	"time"

	"reins/thread"
)

// Hung is the problem of a harness that did not answer in time.
func Hung(label string, limit time.Duration) *thread.Problem {
	return thread.Problemf(thread.ProblemHung, "%s did not answer within %s.", label, limit).
		WithRemedy("Try again. If it happens again, start it in a terminal to see what it waits for.")
}
