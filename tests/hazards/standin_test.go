package hazards

import (
	"net"
	"net/rpc"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"reins/app/api"
)

// launchWith makes the agent's path a shell script with that body. The first call must precede the server's start.
func (s *scene) launchWith(script string) {
	if s.config.Agents == nil {
		s.config.Agents = []api.AgentConfig{{Name: s.backend, Path: testdata("stand-in.sh")}}
		s.Env = append(s.Env, "STAND_IN="+s.Root)
	}
	s.WriteFiles(s.Root, files{"launch": script})
}

func (s *scene) launchReal() { s.launchWith("exec " + s.backend + ` "$@"`) }

// killHarness ends the process that the stand-in last became.
func (s *scene) killHarness() {
	s.t.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(s.ReadFile(s.Root, "pid")))
	s.Must(err)
	s.Must(syscall.Kill(pid, syscall.SIGKILL))
}

// Tap decides what the relay passes on, and records what it was given.
type Tap struct {
	mu     sync.Mutex
	tamper func(Line) Passed
	lines  []Line
}

// launchRelayed puts the relay between the server and the real harness.
func (s *scene) launchRelayed() *Tap {
	s.t.Helper()
	tap, server := &Tap{tamper: untouched}, rpc.NewServer()
	s.Must(server.Register(tap))
	listener, err := net.Listen("unix", filepath.Join(s.Root, "tap"))
	s.Must(err)
	s.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go server.ServeConn(conn)
		}
	}()
	self, err := os.Executable()
	s.Must(err)
	s.Env = append(s.Env, "RELAY="+self)
	s.launchWith(`exec "$RELAY" ` + relayFlag + ` "$STAND_IN/tap" ` + s.backend + ` "$@"`)
	return tap
}

// Pass is called by the relay, for one line at a time in each direction.
func (t *Tap) Pass(line Line, passed *Passed) error {
	t.mu.Lock()
	tamper := t.tamper
	t.lines = append(t.lines, line)
	t.mu.Unlock()
	*passed = tamper(line)
	return nil
}

func (t *Tap) set(tamper func(Line) Passed) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tamper = tamper
}

// matching returns the lines so far, of both directions, that match.
func (t *Tap) matching(pattern *regexp.Regexp) []Line {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(t.lines), func(line Line) bool { return !line.is(pattern) })
}

func (l Line) is(patterns ...*regexp.Regexp) bool {
	return slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(l.Text) })
}

func untouched(line Line) Passed { return Passed{Text: line.Text} }

func dropping(patterns ...*regexp.Regexp) func(Line) Passed {
	return func(line Line) Passed {
		if line.is(patterns...) {
			return Passed{}
		}
		return untouched(line)
	}
}
