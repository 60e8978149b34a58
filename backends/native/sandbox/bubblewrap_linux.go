package sandbox

import (
	"math"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"

	"reins/backends/paths"
	"reins/backends/proc"
	"reins/thread"
)

const remedy = "It needs user namespaces, which containers and Ubuntu's AppArmor settings often forbid. Allow them for `bwrap`."

// find passes over a bwrap that the project, or a command, could have put on the PATH.
func (s *Sandbox) find() (string, error) {
	if architectures[runtime.GOARCH] == 0 {
		return "", thread.Problemf(thread.ProblemMissing, "Reins has no sandbox for %s processors.", runtime.GOARCH)
	}
	// A descriptor that we inherited would lead out. Kernels before 5.11 lack the flag.
	_ = unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
	roots := s.roots()
	for _, dir := range filepath.SplitList(proc.Getenv(s.Env, "PATH")) {
		if path, err := proc.LookPath("bwrap", []string{"PATH=" + dir}); err == nil && !paths.WithinAny(roots, paths.Real(dir)) && !paths.WithinAny(roots, paths.Real(path)) {
			return paths.Real(path), nil
		}
	}
	return "", thread.Problemf(thread.ProblemMissing, "`bwrap` is not on the PATH.").WithRemedy("Install the package `bubblewrap`.")
}

func confine(bwrap string, command proc.Command, l layout) proc.Command {
	// Root owns the kernel's settings in /proc/sys even without capabilities.
	args := strings.Fields(`--unshare-user --unshare-pid --unshare-net --unshare-ipc --cap-drop ALL --die-with-parent --seccomp 3
		--ro-bind / / --dev /dev --proc /proc --ro-bind /proc/sys /proc/sys`)
	var last []string
	for _, rule := range l.rules {
		switch rule.access {
		case writable:
			args = append(args, "--bind-try", rule.path, rule.path)
		case readOnly:
			args = append(args, "--ro-bind-try", rule.path, rule.path)
		case hidden:
			args, last = append(args, "--tmpfs", rule.path), append(last, "--remount-ro", rule.path)
		}
	}
	// These could load the project's code into bwrap itself, which starts outside.
	var env []string
	for _, entry := range command.Env {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "LD_") {
			last = append(last, "--setenv", name, value)
		} else {
			env = append(env, entry)
		}
	}
	last = append(last, "--chdir", command.Dir, "--", command.Path)
	command.Path, command.Args, command.Env, command.Descriptor3 = bwrap, append(append(args, last...), command.Args...), env, filter()
	return command
}
