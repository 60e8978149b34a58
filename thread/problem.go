package thread

import (
	"errors"
	"fmt"
)

// ProblemCode is the kind of a problem, for code to branch on.
type ProblemCode string

const (
	ProblemMissing     ProblemCode = "missing"
	ProblemSignedOut   ProblemCode = "signedOut"
	ProblemCrashed     ProblemCode = "crashed"
	ProblemHung        ProblemCode = "hung"
	ProblemSessionLost ProblemCode = "sessionLost"
	ProblemPoisoned    ProblemCode = "poisoned"
	ProblemRateLimited ProblemCode = "rateLimited"
	ProblemModel       ProblemCode = "model"
	ProblemContextFull ProblemCode = "contextFull"
	ProblemInvalid     ProblemCode = "invalid"
	ProblemNotFound    ProblemCode = "notFound"
	ProblemConflict    ProblemCode = "conflict"
	ProblemForbidden   ProblemCode = "forbidden"
	ProblemInternal    ProblemCode = "internal"
	ProblemBudget      ProblemCode = "budget"
	// ProblemSetup means that a worktree's set-up script did not pass.
	ProblemSetup        ProblemCode = "setup"
	ProblemWorktreeGone ProblemCode = "worktreeGone"
)

// Problem is an error meant for the user. In Message and Remedy, `backticks` mark code.
type Problem struct {
	Code    ProblemCode `json:"code"`
	Message string      `json:"message"`
	Remedy  string      `json:"remedy,omitempty"`
	// Detail is verbatim evidence, such as the end of a harness's stderr.
	Detail string `json:"detail,omitempty"`
	// Overrun is set for ProblemBudget.
	Overrun *Overrun `json:"overrun,omitempty"`
	// ResetsAt is when a rate or usage limit ends, if that is known.
	ResetsAt int64 `json:"resetsAt,omitempty"`
}

// Problemf makes a problem whose message names the cause.
func Problemf(code ProblemCode, format string, args ...any) *Problem {
	return &Problem{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalidf makes the problem of an input that cannot be used.
func Invalidf(format string, args ...any) *Problem { return Problemf(ProblemInvalid, format, args...) }

// WithRemedy sets what the user can do about the problem.
func (p *Problem) WithRemedy(format string, args ...any) *Problem {
	p.Remedy = fmt.Sprintf(format, args...)
	return p
}

func (p *Problem) Error() string {
	if p.Remedy == "" {
		return p.Message
	}
	return p.Message + " " + p.Remedy
}

// AsProblem returns the problem in err, or wraps err as an internal one.
func AsProblem(err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	return &Problem{Code: ProblemInternal, Message: err.Error()}
}

// IsProblem reports whether err is a problem with that code.
func IsProblem(err error, code ProblemCode) bool {
	return err != nil && AsProblem(err).Code == code
}
