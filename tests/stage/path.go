package stage

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var harnesses, spares = []string{"claude", "codex"}, []string{"opencode", "gemini"}

// Repository is the root of the source tree.
func Repository() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

func pinned(name string) string {
	return filepath.Join(Repository(), "tests", "harnesses", "node_modules", ".bin", name)
}

// buildPath fills Bin and returns the stage's PATH.
func (s *Stage) buildPath() (string, error) {
	programs := []string{"node", "git"}
	for _, name := range harnesses {
		programs = append(programs, pinned(name))
	}
	for i, program := range programs {
		var err error
		if programs[i], err = exec.LookPath(program); err != nil {
			return "", fmt.Errorf("the stage needs node, git and the harnesses that `npm ci --prefix tests/harnesses` installs: %w", err)
		}
	}
	if err := link(s.Bin, programs); err != nil {
		return "", err
	}
	dirs := []string{s.Bin}
	for _, dir := range []string{"/usr/bin", "/bin"} {
		dir, err := withoutHarnesses(dir, filepath.Join(s.Root, "system", dir))
		if err != nil {
			return "", err
		}
		dirs = append(dirs, dir)
	}
	return strings.Join(dirs, string(filepath.ListSeparator)), nil
}

// withoutHarnesses returns dir if it holds no harness. Else it returns mirror, filled with links to the other programs.
func withoutHarnesses(dir, mirror string) (string, error) {
	programs, err := filepath.Glob(filepath.Join(dir, "*"))
	isHarness := func(path string) bool { return slices.Contains(slices.Concat(harnesses, spares), filepath.Base(path)) }
	if !slices.ContainsFunc(programs, isHarness) {
		return dir, err
	}
	return mirror, link(mirror, slices.DeleteFunc(programs, isHarness))
}

func link(dir string, programs []string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for _, program := range programs {
		if err := os.Symlink(program, filepath.Join(dir, filepath.Base(program))); err != nil {
			return err
		}
	}
	return nil
}
