package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// ofThreads returns the text of one file of each of a process's threads. A process that is gone has none.
func ofThreads(pid int, name string) (texts []string) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, name))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		texts = append(texts, string(text))
	}
	return texts
}

// families returns the processes with all their descendants.
func families(pids ...int) []int {
	for i := 0; i < len(pids); i++ {
		for child := range strings.FieldsSeq(strings.Join(ofThreads(pids[i], "children"), " ")) {
			pid, _ := strconv.Atoi(child)
			pids = append(pids, pid)
		}
	}
	return pids
}

// cpuTime is how long the processes have run on a CPU.
func cpuTime(pids ...int) (total time.Duration) {
	for _, pid := range pids {
		for _, stat := range ofThreads(pid, "schedstat") {
			var ran time.Duration
			_, _ = fmt.Sscan(stat, &ran)
			total += ran
		}
	}
	return total
}

// awaitQuiet waits, for some seconds at most, until a process and its descendants are idle, so that they take nothing from the next run.
func awaitQuiet(pid int) {
	const look = 50 * time.Millisecond
	for range 100 {
		before := cpuTime(families(pid)...)
		time.Sleep(look)
		if (cpuTime(families(pid)...) - before).Abs() < look/20 {
			return
		}
	}
}

// memory is in MiB. A page that two of the processes map counts once in proportional, and twice in resident.
type memory struct{ proportional, resident float64 }

func memoryOf(pids []int) (sum memory) {
	for _, pid := range pids {
		if borrowsMemory(pid) {
			continue
		}
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		field := func(name string) (kiB float64) {
			_, rest, _ := strings.Cut(string(rollup), "\n"+name+":")
			_, _ = fmt.Sscan(rest, &kiB)
			return kiB
		}
		sum.proportional += field("Pss") / 1024
		sum.resident += field("Rss") / 1024
	}
	return sum
}

// borrowsMemory reports whether a process is between fork and exec, where it shows its parent's memory.
func borrowsMemory(pid int) bool {
	const flagsField, forkedWithoutExec = 6, 0x40
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) <= flagsField {
		return true
	}
	flags, _ := strconv.Atoi(fields[flagsField])
	return flags&forkedWithoutExec != 0
}

// watchMemory samples the processes and their descendants until peak is called.
func watchMemory(pids ...int) (peak func() memory) {
	result := make(chan memory)
	go func() {
		for most := (memory{}); ; {
			now := memoryOf(families(pids...))
			most = memory{max(most.proportional, now.proportional), max(most.resident, now.resident)}
			select {
			case result <- most:
				return
			case <-time.After(time.Millisecond):
			}
		}
	}()
	return func() memory { return <-result }
}
