//go:build linux

package soak

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"reins/backends/proc"
)

type process struct {
	id, parent int
	args       []string
}

// processes lists those that live in the sitting's namespace, but for the first, which adopts the orphans.
func processes() (all []process) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, _ := strconv.Atoi(entry.Name())
		stat := about(id, "stat")
		if fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:]); id > 1 && len(fields) > 1 && fields[0] != "Z" {
			parent, _ := strconv.Atoi(fields[1])
			all = append(all, process{id, parent, strings.Split(strings.TrimRight(about(id, "cmdline"), "\x00"), "\x00")})
		}
	}
	return all
}

// about reads nothing of a process that has gone.
func about(id int, file string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", id, file))
	return string(text)
}

func describe(list []process) (text string) {
	for _, p := range list {
		text += fmt.Sprintf("%d, child of %d: %.200s\n", p.id, p.parent, strings.Join(p.args, " "))
	}
	return text
}

// harnessOf returns the server's child for a thread and, if that is a launcher, the program that it passed its arguments to.
func (s *sitting) harnessOf(seat *seat) (found []process) {
	all := processes()
	for _, p := range all {
		if p.parent == s.server.process.Process.Pid && strings.Contains(strings.Join(p.args[:min(2, len(p.args))], " "), seat.Backend) &&
			strings.Contains(about(p.id, "environ"), "REINS_THREAD="+seat.thread) {
			found = append(found, p)
			for _, child := range all {
				if child.parent == p.id && len(p.args) > 2 && slices.Equal(child.args[1:], p.args[2:]) {
					found = append(found, child)
				}
			}
		}
	}
	return found
}

// startBystander starts a twin of a command's litter that belongs to another server.
func (s *sitting) startBystander() {
	twin := exec.Command("sleep", "3600")
	twin.Dir, twin.Env = s.Project, append(slices.Clone(s.Env), "REINS_SERVER=another", proc.Mark+"=another")
	proc.Detach(twin)
	s.Must(twin.Start())
	s.bystander = twin.Process.Pid
}

func (s *sitting) checkProcesses() {
	s.t.Helper()
	s.eventually("the orphans to be ended", func() string {
		return describe(slices.DeleteFunc(processes(), func(p process) bool { return p.parent != 1 || p.id == os.Getpid() }))
	})
	s.Want("the bystander to live", slices.ContainsFunc(processes(), func(p process) bool { return p.id == s.bystander }))
}
