//go:build unix

package files

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAFileKeepsItsModeOwnerAttributesAndLinks(t *testing.T) {
	s := newScene(t, map[string]string{"script": "one\n", "twin": "a long line\n"})
	if os.Getuid() == 0 {
		s.must(os.Chown(s.Path("script"), 1234, 5678))
	}
	s.must(os.Chmod(s.Path("script"), 0o751|os.ModeSetgid))
	s.must(os.Symlink("script", s.Path("soft")))
	s.must(os.Link(s.Path("twin"), s.Path("hard")))
	_ = unix.Setxattr(s.Path("script"), "user.tag", []byte("red"), 0) // Not every file system has them.
	attributes := func() [4]any {
		var stat unix.Stat_t
		s.must(unix.Stat(s.Path("script"), &stat))
		var tag [3]byte
		_, _ = unix.Getxattr(s.Path("script"), "user.tag", tag[:])
		return [4]any{stat.Mode, stat.Uid, stat.Gid, tag}
	}
	before := attributes()
	s.ok("edit", editing("soft", "one", "two"))
	s.ok("edit", editing("hard", "a long line", "short"))
	s.holds("script", "two\n")
	s.holds("twin", "short\n")
	s.has(".", "hard", "script", "soft", "twin")
	if after := attributes(); after != before {
		t.Errorf("%v became %v", before, after)
	}
}

func TestAPipeBlocksNothing(t *testing.T) {
	s := newScene(t, nil)
	s.must(unix.Mkfifo(s.Path(".gitignore"), 0o600))
	s.fails("read", args{"path": ".gitignore"}, "pipe")
	s.fails("write", args{"path": ".gitignore", "content": "x"}, "pipe")
	s.fails("list", args{"path": ".gitignore"}, "not a folder")
	s.fails("read", args{"path": "/dev/zero"}, "device")
	s.gives("grep", args{"pattern": "x"}, "No matches.\n")
}

func TestAWriteThatRunsOutOfRoomChangesNothing(t *testing.T) {
	if os.Getenv("LIMITED") == "" { // The limit is for a whole process.
		child := exec.Command(os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), "LIMITED=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	s := newScene(t, map[string]string{"a": "one\n", "b": "one\n"})
	s.must(os.Link(s.Path("b"), s.Path("c")))
	s.must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}))
	big := strings.Repeat("x", 1<<20) + "\n"
	s.fails("edit", editing("a", "one", big), "too large", "as it was")
	s.fails("apply_patch", patching("*** Update File: a\n-one\n+1\n*** Update File: b\n-one\n+"+big), "as it was")
	s.holds("a", "one\n")
	s.holds("b", "one\n")
	s.has(".", "a", "b", "c")
}
