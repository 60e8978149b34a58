package gitconfig_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"reins/app/gitconfig"
)

// prelude makes a repository with a changed file, and $spy, a program that leaves the file $ran.
const prelude = `printf '#!/bin/sh\ntouch "$ran"\n' >"$spy"; chmod +x "$spy"
repository() {
	git init -q "$1"; cd "$1"; mkdir src; echo one >src/a; echo '* filter=x diff=x' >.gitattributes
	git add .; git commit -qm one; echo two >src/a
}
repository .
`

func setUp(t *testing.T, script string) (dir string) {
	t.Helper()
	home := t.TempDir()
	for key, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_NOSYSTEM": "1", "GIT_AUTHOR_NAME": "Tests", "GIT_COMMITTER_NAME": "Tests",
		"EMAIL": "tests@example.invalid", "spy": filepath.Join(home, "spy"), "ran": filepath.Join(home, "ran"),
	} {
		t.Setenv(key, value)
	}
	dir = t.TempDir()
	if output, err := run(dir, nil, prelude+script); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

func run(dir string, env []string, script string) ([]byte, error) {
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = dir, env
	return command.CombinedOutput()
}

func programs(t *testing.T, dir string) []gitconfig.Program {
	t.Helper()
	found, err := gitconfig.Programs(dir, os.Environ())
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestProgramsAreFoundAndDisarmed(t *testing.T) {
	for name, c := range map[string]struct{ script, key, read string }{
		"monitor":       {`git config core.fsmonitor "$spy"`, "core.fsmonitor", "git status"},
		"filter":        {`git config filter.x.clean "$spy"`, "filter.x.clean", "git diff"},
		"odd name":      {`echo "* filter=a'b=c" >.gitattributes; git config "filter.a'b=c.process" "$spy"`, "filter.a'b=c.process", "git diff"},
		"textconv":      {`git config diff.x.textconv "$spy"`, "diff.x.textconv", "git log -p"},
		"marked bare":   {`git config diff.external "$spy"; git commit -qam two; git config core.bare true`, "diff.external", "git diff HEAD~ HEAD"},
		"included":      {`git config -f more diff.external "$spy"; git config include.path ../more`, "diff.external", "git diff"},
		"hook":          {`mkdir h; cp "$spy" h/post-index-change; git config core.hooksPath h; cp .git/index .git/stale`, "core.hookspath", "cp .git/stale .git/index; touch -t 202001010000 .gitattributes; git status"},
		"submodule":     {`(repository sub); git add sub; git -C sub config core.fsmonitor "$spy"`, "core.fsmonitor", "git status"},
		"partial clone": {`git remote add o .; git config remote.o.promisor true; git config remote.o.uploadpack "$spy"`, "remote.o.uploadpack", "git show $(echo x | git hash-object --stdin)"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := setUp(t, c.script+`; rm -f "$ran"`)
			found := programs(t, filepath.Join(dir, "src"))
			if len(found) != 1 || found[0].Key != c.key {
				t.Fatalf("found %v, want %s", found, c.key)
			}
			for _, armed := range []bool{false, true} {
				env := os.Environ()
				if !armed {
					env = gitconfig.Disarm(env, found)
				}
				output, _ := run(dir, env, c.read)
				if _, err := os.Stat(os.Getenv("ran")); (err == nil) != armed {
					t.Errorf("armed: %t, but the program ran: %t\n%s", armed, err == nil, output)
				}
			}
		})
	}
}

func TestOrdinaryRepositoryRunsNothing(t *testing.T) {
	dir := setUp(t, `git config --global core.pager less; git config core.fsmonitor true; git config pager.log off
		git config core.sshCommand ssh; git config alias.x '!sh'; mkdir h; cp "$spy" h/pre-commit; git config core.hooksPath h`)
	if found := slices.Concat(programs(t, dir), programs(t, t.TempDir())); len(found) > 0 {
		t.Errorf("found %v", found)
	}
}

func TestNothingIsAddedWithoutItsFilter(t *testing.T) {
	dir := setUp(t, `git config filter.x.clean 'tr a-z b-za'`)
	if output, err := run(dir, gitconfig.Disarm(os.Environ(), programs(t, dir)), "git add src/a"); err == nil {
		t.Errorf("the file was added unfiltered\n%s", output)
	}
}
