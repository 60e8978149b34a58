package files

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"reins/backends"
	"reins/thread"
)

func wide(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestEveryToolKeepsHowAFileWasSaved(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"plain":            {"one\ntwo\nthré\n", "one\n2\n2.5\nthré\n"},
		"CRLF":             {"one\r\ntwo\r\nthré\r\n", "one\r\n2\r\n2.5\r\nthré\r\n"},
		"CR":               {"one\rtwo\rthré\r", "one\r2\r2.5\rthré\r"},
		"mixed":            {"one\ntwo\r\nthré\n", "one\n2\r\n2.5\r\nthré\n"},
		"mixed otherwise":  {"one\r\ntwo\nthré\r\n", "one\r\n2\n2.5\nthré\r\n"},
		"BOM":              {"\uFEFFone\ntwo\nthré\n", "\uFEFFone\n2\n2.5\nthré\n"},
		"no final newline": {"one\r\ntwo\r\nthré", "one\r\n2\r\n2.5\r\nthré"},
		"UTF-16LE":         {wide(unicode.LittleEndian, "one\r\ntwo\r\nthré\r\n"), wide(unicode.LittleEndian, "one\r\n2\r\n2.5\r\nthré\r\n")},
		"UTF-16BE":         {wide(unicode.BigEndian, "one\ntwo\nthré\n"), wide(unicode.BigEndian, "one\n2\n2.5\nthré\n")},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, map[string]string{"e": c.before, "p": c.before, "w": c.before})
			s.gives("edit", editing("e", "one\ntwo\nthré", "one\n2\n2.5\nthré"), "Edited e at line 1.")
			s.gives("apply_patch", patching("*** Update File: p\n@@\n one\n-two\n+2\n+2.5\n thré\n"), "Updated p.")
			s.gives("read", args{"path": "w"}, "1\tone\n2\ttwo\n3\tthré\n")
			content := "one\n2\n2.5\nthré\n"
			if name == "no final newline" {
				content = strings.TrimSpace(content)
			}
			s.gives("write", args{"path": "w", "content": content}, "Replaced w.")
			for _, file := range []string{"e", "p", "w"} {
				s.holds(file, c.after)
			}
			s.has(".", "e", "p", "w")
		})
	}
}

func TestOtherEncodingsAreNeverDamaged(t *testing.T) {
	broken := wide(unicode.LittleEndian, "x = 1\n") + "\x00\xD8"
	s := newScene(t, map[string]string{"latin": "caf\xE9\nx = 1\n", "sjis": "\x83\x5Cn\n", "broken": broken, "binary": "x = 1\x00"})
	s.ok("edit", editing("latin", "x = 1", "x = 2"))
	s.fails("edit", editing("latin", "x = 2", "x = é"), "not valid UTF-8")
	s.gives("read", args{"path": "latin"}, "1\tcaf\uFFFD\n2\tx = 2\n")
	s.fails("write", args{"path": "latin", "content": "caf\uFFFD\nx = 3\n"}, "not valid UTF-8")
	s.fails("edit", editing("latin", "caf\uFFFD", "tea"), "not valid UTF-8")
	s.holds("latin", "caf\xE9\nx = 2\n")
	s.fails("edit", editing("sjis", `\n`, "x"), "not valid UTF-8")
	s.fails("edit", editing("broken", "1", "2"), "not valid")
	s.fails("edit", editing("binary", "1", "2"), "binary")
}

func TestAnEditThatCannotApplyAsksNobody(t *testing.T) {
	const code = "func a() {\n\treturn nil\n}\n\nfunc b() {\n\tlog(\"start\")\n\treturn nil\n}\n"
	s := newScene(t, map[string]string{"main.go": code, "a": "aaa"})
	s.fails("edit", editing("main.go", "return nil", "return err"), "2 places", "line 2, 7", "replace_all")
	s.fails("edit", editing("a", "aa", "b"), "2 places")
	s.fails("edit", editing("main.go", "func b() {\n\tlog(\"begin\")", "func c() {"), "first line is: func b() {", "differ at line 6", "6\t\tlog(\"start\")")
	s.fails("edit", editing("main.go", "log(\"begin\")", "log(\"start\")"), "already there, at line 6")
	s.fails("edit", editing("main.go", "5\tfunc b() {", "x"), "line numbers")
	s.fails("edit", editing("main.go", "", "x"), "use write")
	s.fails("edit", editing("main.go", "func a", "func a"), "change nothing")
	s.fails("edit", editing("mian.go", "a", "b"), "does not exist", "main.go")
	s.fails("write", args{"path": "main.go", "content": ""}, "have not read")
	s.fails("write", args{"path": "main.go/x", "content": ""}, "not a folder")
	if asked := s.Proposals(); len(asked) > 0 {
		t.Errorf("asked about %v", asked)
	}
	s.holds("main.go", code)
	s.gives("edit", args{"path": "main.go", "old_text": "nil", "new_text": "err", "replace_all": true}, "Edited main.go in 2 places.")
	s.holds("main.go", strings.ReplaceAll(code, "nil", "err"))
	s.fails("write", args{"path": "main.go", "content": ""}, "have not read")
}

func TestAnInexactMatchIsReindentedAndAnnounced(t *testing.T) {
	s := newScene(t, map[string]string{"go": "{\n\tif a {  \n\t\tb()\n\t}\n}", "py": "class A:\n    if a:\n        b()\n    c()\n"})
	s.says(s.ok("edit", editing("go", "    if a {\n        b()\n    }", "    if a {\n        for {\n            c()\n        }\n    }")).Text, "not exact")
	s.holds("go", "{\n\tif a {  \n\t\tfor {\n\t\t\tc()\n\t\t}\n\t}\n}")
	s.fails("edit", editing("py", "if a:\n    b()\n    c()\n", "pass\n"), "nearest")
	s.ok("edit", editing("py", "if a:\n    b()\n", "if z:\n    b()\n\n    d()\n"))
	s.holds("py", "class A:\n    if z:\n        b()\n\n        d()\n    c()\n")
}

func TestAStaleChangeIsRefused(t *testing.T) {
	s := newScene(t, map[string]string{"f": "one\n"})
	s.ok("read", args{"path": "f"})
	s.ok("edit", editing("f", "one", "two"))
	s.ok("edit", editing("f", "two", "three"))
	s.put("f", "three\nmine\n")
	s.fails("edit", editing("f", "three", "four"), "Read it again")
	s.fails("write", args{"path": "f", "content": "four"}, "Read it again")
	s.fails("apply_patch", patching("*** Delete File: f\n"), "Read it again")
	s.ok("read", args{"path": "f"})
	s.Answer = func(proposal backends.Proposal) thread.Answer {
		s.must(os.WriteFile(proposal.Call.Paths[0], []byte("three\nsaved meanwhile\n"), 0o644))
		return thread.Answer{Accept: true}
	}
	s.fails("edit", editing("f", "three", "four"), "while this call waited")
	s.fails("write", args{"path": "new", "content": "four"}, "while this call waited")
	s.holds("f", "three\nsaved meanwhile\n")
	s.holds("new", "three\nsaved meanwhile\n")
}

func TestTheDecisionSeesTheDiff(t *testing.T) {
	s := newScene(t, map[string]string{"f": "one\r\ntwo\r\n"})
	s.Answer = func(backends.Proposal) thread.Answer { return thread.Answer{} }
	s.fails("edit", editing("f", "two", "2"), "denied")
	s.fails("write", args{"path": "a/b", "content": "x\n"}, "denied")
	want := thread.FileDiff{Path: s.Path("f"), Change: thread.FileUpdated, Patch: "@@ -1,2 +1,2 @@\n one\n-two\n+2\n", Added: 1, Removed: 1}
	if call := s.Proposals()[0].Call; call.Kind != thread.ToolEdit || call.Title != want.Path || call.Paths[0] != want.Path || call.Diffs[0] != want {
		t.Errorf("proposed %+v", call)
	}
	s.holds("f", "one\r\ntwo\r\n")
	s.has(".", "f")
}

func TestARefusedFileTellsNothing(t *testing.T) {
	const content = "hidden\nknown\n"
	s := newScene(t, map[string]string{".env": content, "../outside": content, "data/db": content})
	s.Closed = []string{s.Path("data")}
	s.must(os.Symlink("../outside", s.Path("link")))
	s.Answer = func(backends.Proposal) thread.Answer { return thread.Answer{} }
	for _, path := range []string{".env", "../outside", "link", "data/db", "../absent"} {
		for _, old := range []string{"known", "knwon"} {
			s.fails("edit", editing(path, old, "x"), "denied")
			s.fails("apply_patch", patching("*** Update File: "+path+"\n-"+old+"\n+x\n"), "denied")
		}
		s.fails("apply_patch", patching("*** Delete File: "+path+"\n"), "denied")
		s.fails("write", args{"path": path, "content": "x"}, "denied")
		s.fails("read", args{"path": path}, "denied")
	}
	if told, _ := json.Marshal([]any{s.Events(), s.Proposals()}); strings.Contains(string(told), "hidden") {
		t.Errorf("the thread has the content: %s", told)
	}
	s.says(s.Proposals()[0].Call.Diffs[0].Patch, "-known\n+x\n")
	s.Answer = func(backends.Proposal) thread.Answer { return thread.Answer{Accept: true} }
	s.ok("edit", editing("link", "known", "x"))
	s.holds("../outside", "hidden\nx\n")
	s.fails("read", args{"path": "data/db"}, "data folder")
}

func TestALinkMadeDuringTheWaitLeadsNowhere(t *testing.T) {
	for tool, arguments := range map[string]args{"read": {"path": "dir/f"}, "edit": editing("dir/f", "one", "two"), "write": {"path": "dir/new", "content": "x"}} {
		s := newScene(t, map[string]string{"dir/f": "one", "../outside/f": "one"})
		s.Answer = func(backends.Proposal) thread.Answer {
			s.must(os.RemoveAll(s.Path("dir")))
			s.must(os.Symlink("../outside", s.Path("dir")))
			return thread.Answer{Accept: true}
		}
		s.fails(tool, arguments, "link")
		s.holds("../outside/f", "one")
		s.has("../outside", "f")
		if _, _, err := openFile(s.Path("dir/f")); err == nil {
			t.Error("a link was followed after the last check")
		}
	}
}

func TestSessionsLoseNoneOfEachOthersEdits(t *testing.T) {
	s := newScene(t, map[string]string{"f": "end\n"})
	var sessions sync.WaitGroup
	for i := range 8 {
		other := newScene(t, nil)
		other.Dir = s.Dir
		sessions.Go(func() {
			for range 100 {
				if _, err := other.Run(t.Context(), other.set, "edit", editing("f", "end", fmt.Sprint(i, "\nend"))); err == nil {
					return
				}
			}
		})
	}
	sessions.Wait()
	s.says(s.ok("read", args{"path": "f"}).Text, "9\tend")
}
