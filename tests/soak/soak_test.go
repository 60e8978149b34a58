//go:build linux

package soak

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"reins/tests/rig"
)

var (
	seed = flag.Uint64("seed", 1, "fixes the faults, messages and delays")
	long = flag.Bool("long", false, "make 1,000 kills")
)

// folderVariable makes the test binary play the plan in that folder, where it also finds its disk and leaves its tally.
const folderVariable = "REINS_SOAK_FOLDER"

func TestSoak(t *testing.T) {
	if folder := os.Getenv(folderVariable); folder != "" {
		play(t, folder)
		return
	}
	if output, err := isolated(t.TempDir(), "true").CombinedOutput(); err != nil {
		t.Fatalf("the soak needs unshare, bubblewrap 0.7 or later, and user namespaces: %v\n%s", err, output)
	}
	plans := shortRun(*seed)
	if *long {
		plans = longRun(*seed)
	}
	var mu sync.Mutex
	var all tally
	sittings := 0
	t.Cleanup(func() {
		fmt.Printf("seed %d, %d sittings\n%s", *seed, sittings, all)
		if *long && sittings == len(plans) && !t.Failed() {
			all.wantWhole(t)
		}
	})
	for i, p := range plans {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			played, err := sit(t.TempDir(), p)
			if err != nil {
				again := fmt.Sprintf("go test ./tests/soak -run 'TestSoak/^%d$' -seed %d", i, *seed)
				if *long {
					again = fmt.Sprintf("make soak SEED=%d SITTING=%d", *seed, i)
				}
				t.Errorf("%v\nTo play this sitting again: %s", err, again)
			}
			mu.Lock()
			defer mu.Unlock()
			all, sittings = append(all, played...), sittings+1
		})
	}
}

// isolated prepares a command whose processes, network and disk are its own, and which leaves nothing behind.
func isolated(folder string, command ...string) *exec.Cmd {
	// Bubblewrap's own /proc is partly covered, and the built-in agent's sandbox could not be mounted over it.
	isolate := exec.Command("unshare", append([]string{
		"--map-root-user", "--pid", "--kill-child", "--mount-proc",
		"bwrap", "--dev-bind", "/", "/", "--unshare-net", "--size", strconv.Itoa(diskSize), "--tmpfs", filepath.Join(folder, "disk"),
		"--setenv", folderVariable, folder, "--setenv", "TMPDIR", folder, "--",
	}, command...)...)
	isolate.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return isolate
}

// sit has a copy of this program play a plan, and returns the rounds that it passed.
func sit(folder string, p plan) (played tally, err error) {
	if err := os.WriteFile(filepath.Join(folder, "plan"), []byte(rig.JSON(p)), 0o600); err != nil {
		return nil, err
	}
	output, err := isolated(folder, os.Args[0], "-test.run=^TestSoak$", "-patience="+patience().String()).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, output)
	}
	if text, unread := os.ReadFile(filepath.Join(folder, "tally")); unread == nil {
		_ = json.Unmarshal(text, &played)
	}
	return played, err
}

func play(t *testing.T, folder string) {
	r := rig.New(t)
	var p plan
	r.Must(json.Unmarshal([]byte(r.ReadFile(folder, "plan")), &p))
	s := newSitting(t, r, p, filepath.Join(folder, "disk"))
	var played tally
	defer func() { r.WriteFiles(folder, map[string]string{"tally": rig.JSON(played)}) }()
	for i, planned := range p.Rounds {
		s.note("round %d: %s, %s, %s", i, planned.Fault, planned.Backend, planned.Moment)
		if actual := s.playRound(planned); !t.Failed() {
			played = append(played, actual)
		} else {
			return
		}
	}
	s.finish()
}
