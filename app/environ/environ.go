// Package environ builds the environments in which agents and the user's commands run.
package environ

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"reins/app/config"
	"reins/backends/proc"
)

const (
	// serverMark is on every child of a data folder's server, so that its successor can end the strays.
	serverMark = "REINS_SERVER"
	// threadMark tells a CLI that an agent started it, and from which thread.
	threadMark = "REINS_THREAD"
	// profileWithin is how long a login shell may take before our own environment is used instead.
	profileWithin = 5 * time.Second
)

// Source hands out environments for one data folder. It is safe for concurrent use.
type Source struct {
	home  config.Home
	mu    sync.Mutex
	login []string
}

// New returns a source. It starts no shell until one is needed.
func New(home config.Home) *Source { return &Source{home: home} }

// For returns the environment for a child of that thread, or of none: own if given, else the login shell's.
func (s *Source) For(threadID string, own []string) []string {
	if own == nil {
		own = s.loginEnv()
	}
	// What differs between two commands of one shell would needlessly restart a session.
	env := proc.Setenv(proc.Unsetenv(Unmarked(own), "_", "PWD", "OLDPWD", "SHLVL"), serverMark, s.home.Mark())
	if threadID != "" {
		env = append(env, threadMark+"="+threadID)
	}
	slices.Sort(env)
	return env
}

// User returns the login shell's environment, for a child of no thread.
func (s *Source) User() []string { return s.For("", nil) }

// Forget makes the next environment come from a new login shell.
func (s *Source) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.login = nil
}

// Sweep ends every process left by this data folder's servers.
func (s *Source) Sweep() { proc.Sweep(serverMark, s.home.Mark()) }

// Unmarked returns env without the marks by which a server knows its children.
func Unmarked(env []string) []string {
	return proc.Unsetenv(env, serverMark, threadMark, proc.Mark)
}

// CallingThread returns the thread whose agent started this process, if it is one of that data folder's.
func CallingThread(home config.Home) string {
	if os.Getenv(serverMark) != home.Mark() {
		return ""
	}
	return os.Getenv(threadMark)
}

// Bare returns the part of env that a desktop session provides, and so no key of one shell.
func Bare(env []string) []string {
	if runtime.GOOS == "windows" {
		return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
			name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
			return strings.HasSuffix(name, "_KEY") || strings.HasSuffix(name, "_TOKEN") || strings.HasSuffix(name, "_BASE_URL")
		})
	}
	kept := []string{
		"HOME=", "USER=", "LOGNAME=", "SHELL=", "ZDOTDIR=", "PATH=", "TMPDIR=", "TZ=", "LANG=", "LC_", "XDG_", "REINS_",
		"DISPLAY=", "WAYLAND_DISPLAY=", "XAUTHORITY=", "DBUS_SESSION_BUS_ADDRESS=", "SSH_AUTH_SOCK=",
	}
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		return !slices.ContainsFunc(kept, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
}

// Shell returns the user's shell and the flag that makes it run a command.
func Shell(env []string) (path, commandFlag string) {
	if runtime.GOOS == "windows" {
		return "powershell.exe", "-Command"
	}
	return cmp.Or(proc.Getenv(env, "SHELL"), "/bin/sh"), "-c"
}
