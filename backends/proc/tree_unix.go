//go:build unix

package proc

import (
	"bytes"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// openOutput returns both ends of a raw pty. Ours takes deadlines and is not inherited,
// or a child would miss the hang-up when we die.
func openOutput() (ours, theirs *os.File, err error) {
	master, theirs, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer master.Close()
	var fd int
	if _, err = term.MakeRaw(int(theirs.Fd())); err == nil {
		fd, err = unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	}
	if err == nil {
		err = unix.SetNonblock(fd, true)
	}
	if err != nil {
		theirs.Close()
		return nil, nil, err
	}
	return os.NewFile(uintptr(fd), "pty"), theirs, nil
}

// tree is a child and its descendants. Harnesses give commands sessions of their own,
// so a process group would miss them; they are known by a mark in their environment.
type tree struct {
	root *os.Process
	mark string
}

func startTree(cmd *exec.Cmd, mark string, controllingTerminal bool) (tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: controllingTerminal, Ctty: 1}
	err := cmd.Start()
	return tree{cmd.Process, mark}, err
}

func (t tree) end(exited <-chan struct{}) {
	// Listed first: once its parent is gone, a descendant that cleared its environment cannot be told.
	members := marked(Mark, t.mark)
	_ = t.root.Signal(syscall.SIGTERM)
	select {
	case <-exited:
	case <-time.After(stopGrace):
		_ = t.root.Kill()
	}
	kill(members)
}

func (t tree) sweep() { Sweep(Mark, t.mark) }

// Sweep kills every process that has that variable in its environment, and their descendants.
func Sweep(key, value string) {
	// Each round catches what was forked during the one before.
	for range 50 {
		members := marked(key, value)
		if len(members) == 0 {
			return
		}
		kill(members)
		time.Sleep(10 * time.Millisecond)
	}
}

func kill(processes []*os.Process) {
	for _, process := range processes {
		_ = process.Kill()
		_ = process.Release()
	}
}

// marked never includes this process.
func marked(key, value string) []*os.Process {
	entry := []byte("\x00" + key + "=" + value + "\x00")
	pids := processIDs()
	var found []int
	for _, pid := range pids {
		if bytes.Contains(append([]byte{0}, environment(pid)...), entry) {
			found = append(found, pid)
		}
	}
	if len(found) == 0 {
		return nil
	}
	children := map[int][]int{}
	for _, pid := range pids {
		parent := parentID(pid)
		children[parent] = append(children[parent], pid)
	}
	var members []*os.Process
	seen := map[int]bool{os.Getpid(): true}
	for i := 0; i < len(found); i++ {
		pid := found[i]
		if seen[pid] {
			continue
		}
		seen[pid] = true
		found = append(found, children[pid]...)
		if process, err := os.FindProcess(pid); err == nil {
			members = append(members, process)
		}
	}
	return members
}

// Detach makes a command outlive this process and its terminal.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
