package sandbox

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reins/backends/proc"
	"reins/thread"
)

// machine is a scratch home folder with a project and a data folder in it.
type machine struct {
	Config
	t    *testing.T
	home string
}

func newMachine(t *testing.T) *machine {
	root := t.TempDir()
	m := &machine{t: t, home: root + "/home"}
	m.Config = Config{
		Folders: []string{m.home + "/project", m.home + "/extra"}, Temp: root + "/temp",
		Closed: []string{m.home + "/share/apps/reins"}, Readable: []string{m.home + "/share/apps/reins/attachments"},
		Env: []string{"HOME=" + m.home, "TMPDIR=" + root + "/temp", "PATH=/usr/bin:/bin", "LC_ALL=C"},
	}
	m.outside(`mkdir -p $TMPDIR ~/project/.claude ~/extra ~/share/apps/reins/attachments; cd ~/share/apps/reins; echo secret > token; echo shot > attachments/a`)
	return m
}

func (m *machine) outside(script string) string {
	m.t.Helper()
	cmd := exec.Command("bash", "-ec", script)
	cmd.Env, cmd.Dir = m.Env, "/"
	output, err := cmd.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

func (m *machine) inside(script string) (string, error) {
	m.t.Helper()
	box, err := Open(m.Config)
	if err != nil {
		m.t.Fatal(err)
	}
	output, err := proc.Output(m.t.Context(), box.Confine(proc.Command{Path: "/bin/bash", Args: []string{"-ec", script}, Dir: m.Folders[0], Env: m.Env, Batch: true}))
	return string(output), err
}

func (m *machine) works(script, want string) {
	m.t.Helper()
	if output, err := m.inside(script); err != nil || !strings.Contains(output, want) {
		m.t.Errorf("%s: %v\n%s", script, err, output)
	}
}

// blocks also checks that the failure is taken for the sandbox's doing.
func (m *machine) blocks(scripts ...string) {
	m.t.Helper()
	for _, script := range scripts {
		if output, err := m.inside(script); err == nil || Denial(script, output, 1) == "" || strings.Contains(output, "bwrap:") {
			m.t.Errorf("%s: %v\n%s", script, err, output)
		}
	}
}

func TestFiles(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.outside(`cd ~/project; echo {} > .mcp.json; mkdir tools; ln -s tools .codex; ln -s ~ out`)
	m.works(`touch a ~/extra/b $TMPDIR/c /dev/shm/d; cat ~/share/apps/reins/attachments/a`, "shot")
	m.works(`ls $TMPDIR/c; test ! -e ~/share/apps/reins/token; test ! -w /proc/sys/kernel/hostname; grep CapEff /proc/self/status`, "0000000000000000")
	m.blocks(`touch ~/x`, `touch out/x`, `touch $TMPDIR/../x`, `touch ~/share/apps/reins/x`, `touch ~/share/apps/reins/attachments/x`,
		`touch .claude/settings.json`, `mv .claude old`, `echo > .mcp.json`, `touch .codex/config.toml`)
	if names := strings.Fields(m.outside(`ls -A ~/project`)); !slices.Equal(names, []string{".claude", ".codex", ".mcp.json", "a", "out", "tools"}) {
		t.Errorf("the project holds %v", names)
	}
}

func TestGit(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.outside(`cd ~/extra; git init -q; echo one > a; git add a; git -c user.name=A -c user.email=a@b.c commit -qm First
		rm -r ~/project; git worktree add -q ~/project; git init -q ~/project/nested`)
	m.works(`echo two > a; git status --short; git diff`, "+two")
	m.blocks(`git add a`, `echo > .git`, `touch ~/extra/.git/hooks/pre-commit`, `touch nested/.git/config`)
}

func TestWorkspaceThatHoldsMore(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.outside(`mkdir -p ~/.config ~/go/bin`)
	m.Env = append(m.Env, "PATH=/usr/bin:/bin:"+m.home+"/go/bin", "GOCACHE="+m.home)
	for _, folder := range []string{m.home, "/"} {
		m.Folders = []string{folder}
		m.works(`touch ~/project/a ~/share/b; test ! -e ~/share/apps/reins/token`, "")
		m.blocks(`touch ~/.bashrc`, `touch ~/.config/a`, `touch ~/go/bin/ls`, `mv ~/share/apps ~/share/moved`)
	}
}

func TestNetworkSocketsAndProcesses(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	connects := map[string]string{}
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "unix": m.home + "/project/s"} {
		listener, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		connects[network] = `perl -MIO::Socket -e 'IO::Socket::` + map[string]string{"tcp": "INET", "unix": "UNIX"}[network] + `->new("` + listener.Addr().String() + `") or die "$!"'`
	}
	for _, script := range []string{connects["tcp"], connects["unix"], "kill -0 " + strconv.Itoa(os.Getpid())} {
		m.outside(script)
		m.blocks(script)
	}
	m.works(`perl -MSocket -e 'socketpair(A, B, AF_UNIX, SOCK_STREAM, 0) or die'`, "")
	m.blocks(`perl -MSocket -e 'socketpair(A, B, AF_UNIX, SOCK_DGRAM, 0) or die "$!"'`)
}

func goPath(t *testing.T) string {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	return "PATH=/usr/bin:/bin:" + strings.TrimSpace(string(root)) + "/bin"
}

func TestCachesAreMade(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Env = append(m.Env, goPath(t))
	m.outside(`mkdir -p ~/.cargo/bin ~/.cargo/registry ~/.npm/_npx`)
	m.works(`touch $(go env GOCACHE)/a $(go env GOMODCACHE)/cache/download/a ~/.cargo/registry/a`, "")
	m.blocks(`touch ~/.cargo/bin/ls`, `touch ~/.cargo/config.toml`, `touch ~/.npm/_npx/a`, `touch ~/.cache/a`)
}

func TestGoTestWithItsOwnListener(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	// An empty cache, or other flags than ours, would have the standard library compiled again.
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	m.Env = append(m.Env, goPath(t), "GOCACHE="+strings.TrimSpace(string(cache)))
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		m.Env = append(m.Env, "GOFLAGS=-race")
	}
	m.works(`echo 'module sample' > go.mod; echo 'package sample; import ("net"; "testing")
		func TestDial(t *testing.T) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err == nil { _, err = net.Dial("tcp", listener.Addr().String()) }
			if t.TempDir(); err != nil { t.Fatal(err) }
		}' > a_test.go; go test -v -vet=off`, "--- PASS: TestDial")
}

func TestBubblewrapIsFoundAndTried(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.outside(`mkdir ~/bin; printf '#!/bin/sh\necho bwrap: no permissions >&2; exit 1' > ~/bin/bwrap; chmod +x ~/bin/bwrap; cp ~/bin/bwrap ~/project`)
	for dir, want := range map[string]string{"project": "not on the PATH", "bin": "no permissions"} {
		m.Env = append(m.Env, "PATH="+filepath.Join(m.home, dir))
		if _, err := Open(m.Config); err == nil || !strings.Contains(err.Error(), want) || thread.AsProblem(err).Remedy == "" {
			t.Errorf("with a bwrap in %s: %v", dir, err)
		}
	}
}
