package proc

import (
	"bytes"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// Processes come and go while they are listed, so these read what they can.

func processIDs() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// processIDsFrom returns at least the processes that began since the one with that id.
func processIDsFrom(first int) (pids []int) {
	latest, _ := os.ReadFile("/proc/sys/kernel/ns_last_pid")
	last, _ := strconv.Atoi(string(bytes.TrimSpace(latest)))
	if last < first || last > first+100 {
		return processIDs()
	}
	for pid := first; pid <= last; pid++ {
		// The id of a thread opens in /proc too, and may be one of our own.
		if unix.Tgkill(pid, pid, 0) == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// environment returns a process's variables, each ended by a NUL.
func environment(pid int) []byte {
	variables, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return variables
}

// parentID does not count a zombie as alive.
func parentID(pid int) (parent int, alive bool) {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) < 2 {
		return 0, false
	}
	parent, _ = strconv.Atoi(string(fields[1]))
	return parent, string(fields[0]) != "Z"
}
