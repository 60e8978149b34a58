package rig

import (
	"os"
	"os/exec"
	"path/filepath"

	"reins/tests/stage"
)

// BuildVersion builds reins as that version, with any further flags of `go build`, and returns the program's path.
// Its other flags are those of `make build`, so that it costs little more than a link.
func (r *Rig) BuildVersion(version string, flags ...string) string {
	r.t.Helper()
	path := filepath.Join(r.Root, "Reins é "+version, "reins")
	build := exec.Command("go", append([]string{"build", "-trimpath", "-ldflags", "-s -w -X reins/app/config.Version=" + version, "-o", path}, flags...)...)
	build.Dir, build.Env = stage.Repository(), append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		r.t.Fatalf("building reins %s: %v\n%s", version, err, output)
	}
	return path
}

// CommandOf is Command for another program.
func (r *Rig) CommandOf(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = r.Project, r.Env
	return command
}

// RunOf is Run for another program.
func (r *Rig) RunOf(program string, args ...string) Output {
	r.t.Helper()
	return r.Start(r.CommandOf(program, args...))()
}
