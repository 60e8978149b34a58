package sandbox

import "reins/backends/proc"

const remedy = "Seatbelt cannot be nested: start Reins outside any other sandbox."

func (s *Sandbox) find() (string, error) { return "/usr/bin/sandbox-exec", nil }

func confine(sandboxExec string, command proc.Command, l layout) proc.Command {
	command.Path, command.Args = sandboxExec, append(append(seatbelt(l), "--", command.Path), command.Args...)
	return command
}
