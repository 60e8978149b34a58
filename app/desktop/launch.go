package desktop

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"reins/app/config"
)

const answerWithin = 5 * time.Second

// Launch is what one start of the program asks of the window.
type Launch struct {
	// Route is the fragment of the screen to show, if any.
	Route string `json:"route"`
	// Note is a line for the user, if any.
	Note string `json:"note"`
	// Failure is why no server could be started, if none could.
	Failure error `json:"-"`
}

// claim hands the launch to the data folder's window, if one is open. Otherwise this process is to be that window,
// and gets the later launches until release. Wails' own lock needs D-Bus on Linux, and makes a second launch fail.
func claim(home config.Home, launch Launch, later func(Launch)) (release func(), first bool, err error) {
	lock, socket := flock.New(filepath.Join(string(home), "window.lock")), filepath.Join(string(home), "window.sock")
	for deadline := time.Now().Add(answerWithin); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if held, err := lock.TryLock(); err != nil {
			return nil, false, err
		} else if held {
			_ = os.Remove(socket) // A window that was killed leaves it.
			listener, err := net.Listen("unix", socket)
			if err != nil { // Its path may be too long.
				slog.Warn("a second launch will open a second window", "error", err)
				return func() {}, true, lock.Close()
			}
			go receive(listener, later)
			return func() { _, _ = listener.Close(), lock.Close() }, true, nil
		}
		if hand(socket, launch, deadline) == nil {
			return nil, false, nil
		}
	}
	return nil, false, errors.New("a Reins window is open and does not answer. End its `reins-desktop` process, or run `reins --browser`")
}

func hand(socket string, launch Launch, deadline time.Time) error {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	return errors.Join(conn.SetDeadline(deadline), json.NewEncoder(conn).Encode(launch), json.NewDecoder(conn).Decode(new(bool)))
}

func receive(listener net.Listener, later func(Launch)) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		var launch Launch
		if errors.Join(conn.SetDeadline(time.Now().Add(answerWithin)), json.NewDecoder(conn).Decode(&launch)) == nil {
			go later(launch)
			_ = json.NewEncoder(conn).Encode(true)
		}
		_ = conn.Close()
	}
}
