package proc

import (
	"os"

	"golang.org/x/sys/unix"
)

// Processes come and go while they are listed, so these read what they can.

func processIDs() []int {
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid())
	pids := make([]int, len(processes))
	for i := range processes {
		pids[i] = int(processes[i].Proc.P_pid)
	}
	return pids
}

// processIDsFrom returns at least the processes that began since the one with that id.
func processIDsFrom(int) []int { return processIDs() }

// environment returns a process's arguments and variables, each ended by a NUL.
func environment(pid int) []byte {
	variables, _ := unix.SysctlRaw("kern.procargs2", pid)
	return variables
}

// parentID does not count a zombie as alive.
func parentID(pid int) (parent int, alive bool) {
	const zombie = 5
	process, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return 0, false
	}
	return int(process.Eproc.Ppid), process.Proc.P_stat != zombie
}
