package thread

import (
	"log/slog"
	"runtime/debug"
)

// Safely turns a panic into a problem, so that a fault in one piece of work does not end the server and every thread with it.
// The work must release its locks with defer.
func Safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			err = Problemf(ProblemInternal, "There was a fault in Reins: %v.", cause).WithRemedy("Retry. The server's log has the details.")
		}
	}()
	return work()
}
