package files

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"reins/backends/native/tools"
	"reins/backends/native/tools/files/textfile"
)

func TestWhatIsIgnoredIsWhatGitIgnores(t *testing.T) {
	s := newScene(t, map[string]string{
		".gitignore":     "\uFEFF# note\r\n*.log\r\n!keep.log\r\n/top\nbuild/\ndocs/**/*.tmp\nout/**\n!out/in\n{a,b}\n\\#hash\nspace\\ \ntrailing  \n**/deep/x\n[!a-c].o\nsub/*.c\n",
		"sub/.gitignore": "!a.log\n/local\n", "../.config/git/ignore": "global\n",
	})
	for name := range strings.SplitSeq("a.log,keep.log,sub/a.log,sub/b.log,top,sub/top,build/f,sub/build,docs/a.tmp,docs/x/y/a.tmp,a.tmp,out/in,out/no,a,#hash,space ,"+
		"trailing,deep/x,sub/deep/x,a.o,d.o,sub/a.c,sub/x/a.c,local,sub/local,sub/x/local,global,sub/excluded", ",") {
		s.put(name, "")
	}
	git := func(arguments ...string) string {
		command := exec.Command("git", arguments...)
		command.Dir, command.Env = s.Dir, s.Env
		out, err := command.Output()
		s.must(err)
		return string(out)
	}
	files := func(path string) []string {
		lines := textfile.Split(s.ok("glob", args{"pattern": "*", "path": path}).Text)
		return slices.Sorted(slices.Values(slices.DeleteFunc(lines, func(line string) bool { return strings.HasSuffix(line, "/") })))
	}
	outside := files("sub")
	git("init", "-q")
	s.put(".git/info/exclude", "excluded\n")
	for _, path := range []string{".", "sub"} {
		if got, want := files(path), textfile.Split(git("ls-files", "--others", "--exclude-standard", path)); !slices.Equal(got, want) {
			t.Errorf("in %s found\n%q, but git finds\n%q", path, got, want)
		}
	}
	if got := slices.DeleteFunc(outside, func(name string) bool { return name == "sub/excluded" }); !slices.Equal(got, files("sub")) {
		t.Errorf("with no repository found %q", got)
	}
	s.gives("glob", args{"pattern": "build/*"}, "build/f\n")
	s.says(s.ok("glob", args{"pattern": "b.log"}).Text, "No matches.", "ignored: true")
	s.gives("glob", args{"pattern": "b.log", "ignored": true}, "sub/b.log\n")
}

func TestListAndGlob(t *testing.T) {
	s := newScene(t, map[string]string{".gitignore": "dist\n", ".git/HEAD": "", "dist/a.ts": "", "src/a.ts": "", "src/ui/b.tsx": "", "c.ts": "", "data/d.ts": "", "../outside/e.ts": ""})
	s.Closed = []string{s.Path("data")}
	s.must(os.Symlink("../outside", s.Path("link")))
	s.gives("list", args{}, ".gitignore\nc.ts\nlink (link)\nsrc/\n[Ignored by git: dist/]\n")
	s.gives("list", args{"path": "src"}, "a.ts\nui/\n")
	s.fails("list", args{"path": "c.ts"}, "not a folder")
	s.fails("list", args{"path": "scr"}, "does not exist")
	s.gives("glob", args{"pattern": "*.{ts,tsx}"}, "c.ts\nsrc/a.ts\nsrc/ui/b.tsx\n")
	s.gives("glob", args{"pattern": "./*.ts"}, "c.ts\n")
	s.gives("glob", args{"pattern": "*/"}, "src/\nsrc/ui/\n")
	s.gives("glob", args{"pattern": "ui/*", "path": "src"}, "src/ui/b.tsx\n")
	s.fails("glob", args{"pattern": "[a"}, "not a valid glob")
	s.gives("glob", args{"pattern": "../outside/*.ts"}, s.Path("../outside/e.ts")+"\n")
	if judged := s.Proposals()[len(s.Proposals())-1].Call.Paths; judged[0] != s.Path("../outside") {
		t.Errorf("judged %q", judged)
	}
}

func TestGrep(t *testing.T) {
	s := newScene(t, map[string]string{
		"a.go": "1\nneedle\n3\n4\n5\nNeedle(x)\n", "sub/crlf.txt": "\uFEFFneedle\r\n", "sub/wide.txt": wide(unicode.LittleEndian, "x\r\nneedle"),
		"binary": "needle\x00", ".env": "needle\n", "data/db": "needle\n", "../outside/f": "needle\n", ".git/config": "needle\n",
	})
	s.Closed = []string{s.Path("data")}
	s.must(os.Symlink("../outside", s.Path("dir")))
	s.must(os.Symlink("../outside/f", s.Path("file")))
	s.gives("grep", args{"pattern": "^needle$"}, "a.go\n2:needle\n\nsub/crlf.txt\n1:needle\n\nsub/wide.txt\n2:needle\n\n[Not searched unless named as path, as they may hold secrets: .env]\n")
	s.gives("grep", args{"pattern": "needle", "path": ".env"}, ".env\n1:needle\n\n")
	s.gives("grep", args{"pattern": "NEEDLE", "glob": "*.go", "ignore_case": true, "context": 1}, "a.go\n1-1\n2:needle\n3-3\n--\n5-5\n6:Needle(x)\n\n")
	s.gives("grep", args{"pattern": "needle", "path": "sub", "glob": "!w*", "files_only": true}, "sub/crlf.txt: 1\n")
	s.says(s.ok("grep", args{"pattern": "needle", "path": "binary"}).Text, "a binary file")
	s.fails("grep", args{"pattern": "Needle(x"}, "missing closing )", "RE2")
	s.fails("grep", args{"pattern": `needle\n3`}, "span lines")
	s.put("long.js", strings.Repeat("é", 5000)+"needle"+strings.Repeat("é", 5000))
	if got := s.ok("grep", args{"pattern": "needle", "path": "long.js"}).Text; len(got) > 400 || !strings.Contains(got, "éneedleé") {
		t.Errorf("gave %q", got)
	}
}

func TestSearchesAreBoundedAndCanBeStopped(t *testing.T) {
	s := newScene(t, nil)
	for i := range 200 {
		s.put(fmt.Sprintf("%s%03d", strings.Repeat("n", 100), i), strings.Repeat("needle\n", 50))
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for tool, total := range map[string]int{"list": 200, "glob": 200, "grep": 10000} {
		arguments := map[string]args{"list": {}, "glob": {"pattern": "*"}, "grep": {"pattern": "needle"}}[tool]
		text := s.ok(tool, arguments).Text
		shown := strings.Count(text, "\n") - 1
		if tool == "grep" {
			shown = strings.Count(text, ":needle")
		}
		s.says(text, fmt.Sprintf("[%d more are left out", total-shown))
		if len(text) > tools.Longest || s.ok(tool, arguments).Text != text {
			t.Errorf("%s gave %d bytes, or others the second time", tool, len(text))
		}
		if _, err := s.Run(stopped, s.set, tool, arguments); !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", tool, err)
		}
	}
}

func FuzzNeedlesLoseNoMatch(f *testing.F) {
	for _, pattern := range []string{"", "a|bc", "(?i)ab", "A(?i:b)", `^\w+c$`, "(ab)?c", "(a|.)b+", "(?i)É", "[Aa]b", "x*"} {
		f.Add(pattern, "ab\nAB\n\nAb c\nbc\né\nc")
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		m, err := newMatcher(pattern)
		if err != nil || strings.ContainsAny(text, "\r\u017F\u212A") { // Those two fold to ASCII letters.
			return
		}
		var got, want []int
		m.match([]byte(text), new([]byte), func(index int) { got = append(got, index) })
		expression := regexp.MustCompile(pattern)
		for i, line := range textfile.Split(text) {
			if expression.MatchString(line) {
				want = append(want, i)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q matched lines %v, want %v", pattern, got, want)
		}
	})
}

func BenchmarkSearchOfGo(b *testing.B) {
	s := newScene(b, nil)
	s.Dir = filepath.Join(build.Default.GOROOT, "src")
	for name, pattern := range map[string]string{"rare": "ErrBufferFull", "common": "err", "folded": "(?i)deadline|timeout", "expression": `func \(\w+ \*\w+\) Close`, "classes": `[A-Z]{12}\d`} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.ok("grep", args{"pattern": pattern})
			}
		})
	}
	b.Run("glob", func(b *testing.B) {
		for b.Loop() {
			s.ok("glob", args{"pattern": "*_plan9.go"})
		}
	})
}
