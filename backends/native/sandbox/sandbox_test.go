//go:build unix

package sandbox

import (
	"slices"
	"strings"
	"testing"
)

func TestSeatbeltProfile(t *testing.T) {
	args := seatbelt(layout{temp: "/t", rules: []rule{{"/data", hidden}, {"/data/shots", readOnly}, {"/t", writable}, {`/w")`, writable}}})
	if want := []string{"-DPATH0=/data", "-DPATH1=/data/shots", "-DPATH2=/t", `-DPATH3=/w")`, "-p"}; !slices.Equal(args[:5], want) {
		t.Fatalf("the arguments are %q", args)
	}
	base, rules, _ := strings.Cut(args[5], "(deny file-read*")
	if !strings.HasPrefix(base, "(version 1)\n(deny default)\n") || strings.Contains(base, "network") || strings.Count(base, "(") != strings.Count(base, ")") {
		t.Errorf("the profile begins with\n%s", base)
	}
	if rules != ` file-write* (subpath (param "PATH0")))
(allow file-read* (subpath (param "PATH1")))
(deny file-write* (subpath (param "PATH1")))
(allow file-read* file-write* (subpath (param "PATH2")))
(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound network-outbound (subpath (param "PATH2")))
(allow file-read* file-write* (subpath (param "PATH3")))
(deny file-write-unlink (literal (param "PATH0")))
(deny file-write-unlink (literal (param "PATH1")))
(deny file-write-unlink (literal (param "PATH2")))
(deny file-write-unlink (literal (param "PATH3")))
` {
		t.Errorf("the profile ends with\n%s", rules)
	}
}

func TestDenials(t *testing.T) {
	for line, want := range map[string]bool{
		"npm error code EAI_AGAIN": true,
		"fatal: unable to access 'https://example.com/': Could not resolve host: example.com": true,
		"Error: listen EPERM: operation not permitted":                                        true,
		"FileNotFoundError: [Errno 2] No such file or directory":                              false,
		"ModuleNotFoundError: No module named 'a'":                                            false,
		"--- FAIL: TestFilePermissions":                                                       false,
		"bash: ./run.sh: Permission denied":                                                   false,
	} {
		if got := Denial("make", "building\n"+line+"\nfailed\n", 1); (got == line) != want || !want && got != "" {
			t.Errorf("%q gave %q", line, got)
		}
	}
}

func TestHopeless(t *testing.T) {
	for command, want := range map[string]bool{
		`git add -A && git commit -m "$(cat msg)"`: true, "cd web; CI=1 npm ci": true, "git stash": true,
		"git stash list": false, "git status": false, "echo git commit": false, "npm test": false, "npm ci --offline": false,
		"cd $TMPDIR; git init; git commit": false, "git commit '": false,
	} {
		if Hopeless(command) != want {
			t.Errorf("%q: want %v", command, want)
		}
	}
}
