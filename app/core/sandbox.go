package core

import "reins/backends/native/sandbox"

// TrySandbox returns the program that confines the built-in agent's commands in that environment, or why none does.
func TrySandbox(env []string) (program string, err error) {
	box, err := sandbox.Open(sandbox.Config{Env: env})
	if err != nil {
		return "", err
	}
	return box.Program, nil
}
