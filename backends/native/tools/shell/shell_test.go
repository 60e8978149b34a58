//go:build unix

package shell

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/native/tools/toolstest"
	"reins/thread"
)

type args = map[string]any

type bench struct {
	*toolstest.Bench
	t     testing.TB
	shell *Shell
	tools []tools.Tool
}

// newBench allows every command, as full mode does.
func newBench(t testing.TB) *bench {
	b := &bench{Bench: toolstest.New(t), t: t}
	b.Answer = func(backends.Proposal) thread.Answer {
		return thread.Answer{Accept: true, Unconfined: true, Mode: thread.ModeFull}
	}
	b.shell = New(b.Workspace)
	b.tools = b.shell.Tools()
	t.Cleanup(b.shell.Close)
	return b
}

func (b *bench) use(tool string, arguments args) tools.Result {
	b.t.Helper()
	result, err := b.Run(b.t.Context(), b.tools, tool, arguments)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b *bench) want(tool string, arguments args, text string) {
	b.t.Helper()
	if got := b.use(tool, arguments).Text; got != text {
		b.t.Errorf("%v gave %q, want %q", arguments, got, text)
	}
}

func (b *bench) lastCall() (call thread.ToolCall) {
	for _, event := range b.Events() {
		if changed, ok := event.(thread.ItemChanged); ok && changed.Item.Call != nil {
			call = *changed.Item.Call
		}
	}
	return call
}

func TestResults(t *testing.T) {
	b := newBench(t)
	profile := filepath.Join(b.Dir, "profile")
	if err := os.WriteFile(profile, []byte("echo profile"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.Env = append(b.Env, "BASH_ENV="+profile, "BASH_FUNC_pwd%%=() { echo forged; }", "PAGER=less", "PATH=.:/usr/bin:/bin")
	for command, text := range map[string]string{
		"pwd":                           b.Dir + "\n[Exit code 0.]",
		"echo a; echo b >&2; exit 3":    "a\nb\n[Exit code 3.]",
		"cat; [ -t 1 ]":                 "[Exit code 1.]",
		"echo $PAGER $PATH":             "cat /usr/bin:/bin\n[Exit code 0.]",
		"kill -KILL $$":                 "[Exit code 137.]",
		`printf '\e[31mred\e[0m\r\n'`:   "red\n[Exit code 0.]",
		`printf '1%%\r50%%\rdone\nend'`: "done\nend\n[Exit code 0.]",
		`printf 'a\tb\xff'`:             "a\tb\ufffd\n[Exit code 0.]",
	} {
		b.want("bash", args{"command": command}, text)
	}
	if b.use("bash", args{"command": "true"}); b.lastCall().Output != "" || *b.lastCall().ExitCode != 0 {
		t.Errorf("a silent command is recorded as %+v", b.lastCall())
	}
}

func TestLongOutput(t *testing.T) {
	b := newBench(t)
	result := b.use("bash", args{"command": "echo first; yes €€€€€€€€€€€€€€€€€€€€ | head -n 100000; echo last"})
	shown := 0
	for _, event := range b.Events() {
		if added, ok := event.(thread.TextAdded); ok {
			if shown += len(added.Text); !utf8.ValidString(added.Text) || strings.Contains(added.Text, "\ufffd") {
				t.Fatal("a character was cut")
			}
		}
	}
	output := b.lastCall().Output
	if !strings.HasPrefix(output, "first\n") || !strings.HasSuffix(output, "last\n") || len(output) > 2*kept+1<<16 || !utf8.ValidString(output) || shown > kept {
		t.Errorf("kept %d bytes and showed %d", len(output), shown)
	}
	whole, err := os.ReadFile(regexp.MustCompile(`whole output is in (\S+)\. Exit`).FindStringSubmatch(result.Text)[1])
	if err != nil || string(whole) != "first\n"+strings.Repeat(strings.Repeat("€", 20)+"\n", 100000)+"last\n" {
		t.Errorf("the file has %d bytes: %v", len(whole), err)
	}
}

// strays starts processes that leave the group, the session and the environment, and prints their ids.
const strays = `env -i sleep 600 & echo $!; set -m; sleep 600 & echo $!; perl -MPOSIX -e 'fork and exit; setsid; syswrite STDOUT, "$$\n"; close STDOUT; sleep 600' 2>&- | cat`

func wantGone(t *testing.T, output string) {
	t.Helper()
	pids := regexp.MustCompile(`(?m)^\d+$`).FindAllString(output, -1)
	if len(pids) != 3 {
		t.Fatalf("the command printed %q", output)
	}
	for _, pid := range pids {
		if state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output(); len(state) > 0 && state[0] != 'Z' {
			t.Errorf("process %s lives on", pid)
		}
	}
}

func TestNothingOutlivesACommand(t *testing.T) {
	b := newBench(t)
	wantGone(t, b.use("bash", args{"command": strays}).Text)

	started := b.use("bash", args{"command": strays + "; echo ready; wait", "background": true}).Text
	started += "\n" + b.use("job", args{"id": 1, "action": "wait", "until": "ready"}).Text
	b.want("job", args{"id": 1, "action": "stop"}, "[No new output. Stopped.]")
	wantGone(t, started)
}

func TestTimeOutAndStop(t *testing.T) {
	b := newBench(t)
	b.shell.patience = time.Millisecond
	b.want("bash", args{"command": "sleep 600", "timeout": 0.05}, "[Timed out after 50ms and was killed.]")
	if call := b.lastCall(); call.Outcome != thread.OutcomeFailed || !strings.Contains(call.Output, "Timed out") {
		t.Errorf("recorded as %+v", call)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := b.Run(ctx, b.tools, "bash", args{"command": "sleep 600", "timeout": 600}); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped command gave %v", err)
	}
}

func TestSlowCommandBecomesAJob(t *testing.T) {
	b := newBench(t)
	b.use("bash", args{"command": "mkfifo in"})
	b.shell.patience = time.Millisecond
	b.want("bash", args{"command": "cat in; exit 4"}, "[Running in the background as job 1.]")
	b.shell.patience = time.Minute
	in, err := os.OpenFile(filepath.Join(b.Dir, "in"), os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 2 {
		line := "line " + strconv.Itoa(i) + "\n"
		_, _ = in.WriteString(line)
		b.want("job", args{"id": 1, "action": "wait", "until": line}, line+"[Still running.]")
	}
	if result := b.use("job", args{"id": 1, "action": "wait", "timeout": 0.001}); !result.Waited || result.Text != "[No new output. Still running.]" {
		t.Errorf("a wait gave %+v", result)
	}
	in.Close()
	b.shell.watching.Wait()
	if call := b.lastCall(); call.Output != "line 0\nline 1\n" || *call.ExitCode != 4 || call.Background {
		t.Errorf("recorded as %+v", call)
	}
	if news := strings.Join(append(b.shell.News(), b.shell.News()...), "|"); news != "Job 1 (cat in; exit 4) has ended. Exit code 4." {
		t.Errorf("the news are %q", news)
	}
	if _, err := b.Run(t.Context(), b.tools, "job", args{"id": 2, "action": "output"}); err == nil {
		t.Error("an unknown job has output")
	}
}

func TestDefinitionsAreSmall(t *testing.T) {
	size := 0
	for _, tool := range newBench(t).tools {
		definition, _ := json.Marshal(tool.Tool)
		size += len(definition)
	}
	if t.Log(size); size > 1400 {
		t.Errorf("the definitions take %d bytes", size)
	}
}

func BenchmarkEcho(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		for b.Loop() {
			_, _ = exec.Command("/bin/bash", "-c", "echo hi").Output()
		}
	})
	b.Run("tool", func(b *testing.B) {
		bench := newBench(b)
		for b.Loop() {
			bench.use("bash", args{"command": "echo hi"})
		}
	})
}

func TestPollingWithSleepCountsAsWaiting(t *testing.T) {
	b := newBench(t)
	for command, want := range map[string]bool{"sleep 0 && echo pending": true, "echo pending; sleep 0": true, "echo no sleep 0": false} {
		if got := b.use("bash", args{"command": command}).Waited; got != want {
			t.Errorf("%s: waited is %t", command, got)
		}
	}
}
