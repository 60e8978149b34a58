package hazards

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

// crowd is a project with worktree threads, whose gh always fails. Each run of git or gh adds a line to a file.
type crowd struct {
	*rig.Rig
	threads []thread.Thread
}

func newCrowd(t testing.TB) *crowd {
	c := &crowd{Rig: rig.New(t)}
	git, err := exec.LookPath("git")
	c.Must(err)
	c.Must(os.Remove(filepath.Join(c.Bin, "git")))
	for name, then := range map[string]string{"git": "exec '" + git + `' "$@"`, "gh": "echo HTTP 502 >&2; exit 1"} {
		c.Must(os.WriteFile(filepath.Join(c.Bin, name), []byte("#!/bin/sh\necho "+name+` >>"$HOME/runs"`+"\n"+then+"\n"), 0o700))
	}
	c.WriteFiles(c.Home, files{"runs": ""})
	c.WriteFiles(c.Project, files{".git/config": c.ReadFile(c.Project, ".git/config") + "[remote \"origin\"]\nurl = http://github.localhost/a/b.git\n"})
	c.Serve()
	return c
}

func (c *crowd) growTo(threads int) {
	params := api.CreateParams{Project: c.AddProject(c.Project).ID, Settings: thread.Settings{Backend: "native"}}
	for len(c.threads) < threads {
		params.Worktree = &api.NewWorktree{Name: fmt.Sprint("work-", len(c.threads))}
		c.threads = append(c.threads, rig.Call(c.Rig, api.ThreadCreate, params))
	}
}

// visit starts a server anew and does what a window does that lists all threads and shows one.
func (c *crowd) visit() {
	c.Stop()
	c.WriteFiles(c.Home, files{"runs": ""})
	c.Serve()
	_, err := client.Call(c.Context(), c.Dial(), api.AppSubscribe, api.None{})
	c.Must(err)
	rig.Call(c.Rig, api.ThreadsList, api.ListParams{})
	shown := c.Watch(c.threads[0].ID)
	for range 3 {
		c.Want("the failure of gh", rig.Call(c.Rig, api.ShipPullRequest, api.PullRequestQuery{Thread: shown.ID}).Problem != nil)
	}
}

func (c *crowd) runs(program string) int { return strings.Count(c.ReadFile(c.Home, "runs"), program) }

func TestAHundredWorktreesRunGitAndGHNoMoreThanOne(t *testing.T) {
	t.Parallel()
	c := newCrowd(t)
	for _, name := range []string{"claude", "codex"} { // Their checks would run git too.
		c.Must(os.Remove(filepath.Join(c.Bin, name)))
	}
	var gits []int
	for _, threads := range []int{1, 100} {
		c.growTo(threads)
		c.visit()
		c.Restart() // Whatever the server had begun is counted too.
		gits = append(gits, c.runs("git"))
		rig.Equal(c.Rig, "runs of a failing gh for three questions", c.runs("gh"), 1)
	}
	rig.Equal(c.Rig, "runs of git with 100 threads and with one", gits[1], gits[0])
}

// BenchmarkIdleWorktrees watches a server for -benchtime, such as 10m, while a window shows one of 100 worktree threads. It needs Linux.
func BenchmarkIdleWorktrees(b *testing.B) {
	c := newCrowd(b)
	c.growTo(100)
	c.visit()
	for _, name := range []string{"claude", "codex"} {
		c.Agent(name)
	}
	cpu := func() time.Duration {
		var user, system time.Duration
		_, fields, _ := strings.Cut(c.ReadFile(fmt.Sprintf("/proc/%d/stat", c.PID())), ") ")
		_, err := fmt.Sscan(strings.Join(strings.Fields(fields)[11:], " "), &user, &system)
		c.Must(err)
		return (user + system) * 10 * time.Millisecond
	}
	used, runs := cpu(), c.runs("\n")
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(100*float64(cpu()-used)/float64(b.Elapsed()), "%CPU")
	b.ReportMetric(float64(c.runs("\n")-runs), "git+gh")
}
