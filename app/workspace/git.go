// Package workspace reads the folders that threads work in.
package workspace

import (
	"context"
	"os"
	"os/exec"

	"reins/backends/proc"
)

// git runs a read-only git command that starts nothing of the repository's choosing and writes nothing to it.
func git(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	program, err := proc.LookPath("git", env)
	if err != nil {
		return nil, err
	}
	safely := []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.CommandContext(ctx, program, append(safely, args...)...)
	cmd.Dir, cmd.Env = dir, env
	return cmd.Output()
}
