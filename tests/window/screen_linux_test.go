package window

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"reins/tests/rig"
)

// screen is an X server with no window manager until manage, used as a person would: by mouse, keyboard and clipboard.
type screen struct {
	*rig.Rig
	t   testing.TB
	env []string
	// margin is the x of a click on the page's background.
	margin string
}

// startService runs a program until the test ends, and returns its first line.
func startService(t testing.TB, r *rig.Rig, name string, args ...string) string {
	t.Helper()
	service := exec.Command(name, args...)
	service.Env = r.Env
	stdout, err := service.StdoutPipe()
	r.Must(err)
	r.Must(service.Start())
	t.Cleanup(func() { _, _ = service.Process.Signal(syscall.SIGTERM), service.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("%s did not start: %v", name, err)
	}
	return strings.TrimSpace(line)
}

func newScreen(t testing.TB, r *rig.Rig) *screen {
	display := startService(t, r, "Xvfb", "-displayfd", "1", "-screen", "0", "1280x820x24", "-nolisten", "tcp", "-noreset", "-fbdir", r.Root)
	return &screen{Rig: r, t: t, env: []string{"DISPLAY=:" + display}, margin: "1270"}
}

func (s *screen) run(name string, args ...string) (string, error) {
	command := exec.CommandContext(s.Context(), name, args...)
	command.Env = s.env
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

// look returns what a program prints, which is nothing if what it looks at is not there yet.
func (s *screen) look(name string, args ...string) string {
	output, _ := s.run(name, args...)
	return output
}

func (s *screen) do(args ...string) {
	s.t.Helper()
	_, err := s.run("xdotool", args...)
	s.Must(err)
}

func (s *screen) click(x, y string) { s.do("mousemove", x, y, "click", "1") }

// await looks until it finds the text.
func (s *screen) await(text string, look func() string) {
	s.t.Helper()
	for ctx, seen := s.Context(), look(); !strings.Contains(seen, text); seen = look() {
		if ctx.Err() != nil {
			s.t.Fatalf("gave up waiting for %q; saw:\n%s", text, seen)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (s *screen) clickBackground() { s.click(s.margin, "140") }

// choose opens a menu with that button, and picks the entry to which the keys lead.
func (s *screen) choose(x, y, button, name string, keys ...string) {
	s.t.Helper()
	s.do("mousemove", x, y, "click", button)
	s.await("menu", func() string {
		if strings.Contains(s.look("xdotool", "search", "--onlyvisible", "--classname", "^reins"), "\n") {
			return "menu"
		}
		return "only the window"
	})
	s.keep(name)
	s.do(append(append([]string{"key"}, keys...), "Return")...)
}

// page selects all of the page and returns what the clipboard holds, which may be an earlier copy.
func (s *screen) page() string {
	s.clickBackground()
	return s.field()
}

// field is page for the field that has the focus.
func (s *screen) field() string {
	s.do("key", "ctrl+a", "ctrl+c")
	return s.look("xclip", "-out", "-selection", "clipboard")
}

func (s *screen) awaitPage(text string) {
	s.t.Helper()
	s.await(text, s.page)
	s.clickBackground()
}

// paste offers content on the clipboard, as another program would, and presses Ctrl-V.
func (s *screen) paste(mediaType, content string) {
	s.t.Helper()
	owner := exec.CommandContext(s.t.Context(), "xclip", "-quiet", "-selection", "clipboard", "-target", mediaType)
	owner.Env, owner.Stdin = s.env, strings.NewReader(content)
	s.Must(owner.Start())
	s.t.Cleanup(func() { _ = owner.Wait() })
	s.await(mediaType, func() string {
		offered, _ := s.run("xclip", "-out", "-selection", "clipboard", "-target", "TARGETS") // It fails between owners.
		return offered
	})
	s.do("key", "ctrl+v")
}

func (s *screen) awaitTitle(title string) {
	s.t.Helper()
	s.await("<"+title+">", func() string {
		name, _ := s.run("xdotool", "search", "--onlyvisible", "--name", "Reins$", "getwindowname") // It fails until there is a window.
		return "<" + name + ">"
	})
}

// keep saves the screen in $REINS_SCREENSHOTS, if that is set.
func (s *screen) keep(name string) {
	if dir := os.Getenv("REINS_SCREENSHOTS"); dir != "" {
		time.Sleep(time.Second) // For the window to draw.
		s.WriteFiles(dir, map[string]string{"window-" + name + ".xwd": s.ReadFile(filepath.Join(s.Root, "Xvfb_screen0"))})
	}
}

// answerDialog presses the keys in a dialog of the system's until it closes.
func (s *screen) answerDialog(title string, keys ...string) {
	s.do("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
	s.await("closed", func() string {
		if _, err := s.run("xdotool", "search", "--onlyvisible", "--name", title); err != nil {
			return "closed"
		}
		s.do(append([]string{"key", "--delay", "200"}, keys...)...)
		return "open"
	})
	s.do("search", "--onlyvisible", "--name", "Reins$", "windowfocus", "--sync")
}
