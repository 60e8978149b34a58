package sandbox

import (
	"reins/backends/proc"
	"reins/thread"
)

const remedy = "To have one, run Reins in WSL 2."

func (s *Sandbox) find() (string, error) {
	return "", thread.Problemf(thread.ProblemMissing, "Reins has none for Windows.").WithRemedy(remedy)
}

// confine is never reached, and gives a command that cannot start.
func confine(string, proc.Command, layout) proc.Command { return proc.Command{} }
