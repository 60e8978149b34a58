package window

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"reins/tests/stage"
)

func built() string { return filepath.Join(stage.Repository(), "build", "bin", "reins-desktop") }

// launch starts a program on the screen, for no longer than the test, and returns what waits for its end.
func (s *screen) launch(program string, args ...string) (wait func() error) {
	s.t.Helper()
	command := s.CommandOf(program, args...)
	command.Env, command.SysProcAttr = slices.Concat(s.Env, s.env), &syscall.SysProcAttr{Setpgid: true}
	s.Must(command.Start())
	ended := sync.OnceValue(command.Wait)
	kill := func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	s.t.Cleanup(func() {
		kill()
		_ = ended()
	})
	return func() error {
		defer context.AfterFunc(s.Context(), kill)()
		return ended()
	}
}

// manage starts a window manager that draws no frames, so that the page is where it is without one.
func (s *screen) manage() {
	s.WriteFiles(s.Root, map[string]string{"openbox.xml": `<openbox_config xmlns="http://openbox.org/3.4/rc">
		<theme><keepBorder>no</keepBorder><animateIconify>no</animateIconify></theme>
		<applications><application class="*"><decor>no</decor></application></applications>
	</openbox_config>`})
	s.launch("openbox", "--config-file", filepath.Join(s.Root, "openbox.xml"))
	s.await("Openbox", func() string { return s.look("wmctrl", "-m") })
}

// window returns the id of each window of Reins that shows, one on a line.
func (s *screen) window() string {
	return s.look("xdotool", "search", "--onlyvisible", "--name", "Reins$")
}

func (s *screen) property(name string) string { return s.look("xprop", "-id", s.window(), name) }
