package hazards

import (
	"io"
	"net"
	"strconv"
)

// lifeline knows the processes of stubborn.sh by their connections, which close when they die.
// Those that are left end with the test.
type lifeline struct {
	*scene
	port     string
	arrivals chan net.Conn
	started  []net.Conn
}

func (s *scene) newLifeline() *lifeline {
	s.t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	s.Must(err)
	s.t.Cleanup(func() { _ = listener.Close() })
	l := &lifeline{scene: s, port: strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), arrivals: make(chan net.Conn, 100)}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			s.t.Cleanup(func() { _ = conn.Close() })
			l.arrivals <- conn
		}
	}()
	return l
}

// command runs silently until it is killed or released.
func (l *lifeline) command() string { return "'" + testdata("stubborn.sh") + "' " + l.port }

func (l *lifeline) waitForStart(processes int) {
	l.t.Helper()
	for range processes {
		l.started = append(l.started, await(l.scene, "a process to start", l.arrivals))
	}
}

// release lets the processes that have started end by themselves.
func (l *lifeline) release() {
	for _, conn := range l.started {
		_ = conn.Close()
	}
	l.started = nil
}

// waitForEnd waits until all processes that have started are gone.
func (l *lifeline) waitForEnd(when string) {
	l.t.Helper()
	for len(l.arrivals) > 0 {
		l.waitForStart(1)
	}
	deadline, _ := l.Context().Deadline()
	for _, conn := range l.started {
		l.Must(conn.SetReadDeadline(deadline))
		if _, err := io.ReadAll(conn); err != nil {
			l.t.Fatalf("a process is left %s: %v", when, err)
		}
	}
	l.release()
}
