//go:build unix

package proc

import (
	"io"
	"log/slog"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// lifeline stands in for the hang-up that a child with no terminal never gets.
var lifeline watcher

// watcher is a shell that is told which process groups there are, and kills them when its input ends, as it does when we die.
type watcher struct {
	mu     sync.Mutex
	groups []string
	input  io.Writer
}

func (w *watcher) add(group int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.groups = append(w.groups, strconv.Itoa(-group))
	if w.input != nil && w.tell() == nil {
		return
	}
	cmd := exec.Command("/bin/sh", "-c", `while read -r line; do groups=$line; done; kill -s KILL -- $groups`)
	cmd.Dir, cmd.Env = "/", []string{}
	Detach(cmd)
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		slog.Warn("commands may outlive a killed server", "error", err)
		return
	}
	go func() { _ = cmd.Wait() }()
	w.input = input
	_ = w.tell() // The next command starts another.
}

func (w *watcher) remove(group int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.groups = slices.DeleteFunc(w.groups, func(other string) bool { return other == strconv.Itoa(-group) })
	if w.input != nil {
		_ = w.tell() // A watcher that is gone kills nothing.
	}
}

func (w *watcher) tell() error {
	_, err := io.WriteString(w.input, strings.Join(w.groups, " ")+"\n")
	return err
}
