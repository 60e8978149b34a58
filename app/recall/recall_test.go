package recall

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"reins/backends"
	"reins/backends/redact"
	"reins/store"
	"reins/thread"
)

const key = "made-up-key-Zq81xw42"

type scene struct {
	testing.TB
	tool, history backends.Tool
}

// start gives the items to the thread "own". Beside it are "sibling" and, in another project, "foreign".
func start(t testing.TB, items ...thread.Item) scene {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(filepath.Join(t.TempDir(), "db"))
	must(err)
	t.Cleanup(func() { must(db.Close()) })
	for id, project := range map[string]string{"own": "p", "sibling": "p", "foreign": "q"} {
		own := []thread.Item{{Kind: thread.ItemUser, Text: "Words of " + id}}
		if id == "own" {
			own = items
		}
		for i := range own {
			own[i].Seq = int64(i + 1)
		}
		must(db.SaveProject(thread.Project{ID: project, Path: "/" + project}))
		must(db.Save(store.Batch{ThreadID: id, Thread: &thread.Thread{ID: id, Project: project}, Items: own}))
	}
	own, redactor := thread.Thread{ID: "own", Project: "p"}, func() *redact.Redactor { return redact.New(key) }
	return scene{t, Tool(db, own, redactor), History(db, own, redactor)}
}

func ran(command, output string) thread.Item {
	input, _ := json.Marshal(map[string]string{"command": command})
	return thread.Item{Kind: thread.ItemTool, Folds: true, Call: &thread.ToolCall{
		Kind: thread.ToolShell, Name: "bash", Title: command, Input: string(input), Output: output, Outcome: thread.OutcomeFailed, ExitCode: new(2),
	}}
}

// ask returns the result, or the error's text.
func (s scene) ask(format string, args ...any) string {
	text, err := s.tool.Run(s.Context(), json.RawMessage(fmt.Sprintf(format, args...)))
	if err != nil {
		return "error: " + err.Error()
	}
	return text
}

func (s scene) want(text string, holds bool, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) != holds {
			s.Errorf("holds %q: %t, want %t, in:\n%.3000s", part, !holds, holds, text)
		}
	}
}

func TestPagesAddUpToTheItem(t *testing.T) {
	output := strings.Repeat("é→\t<b> \"quoted\"\r\n\x00\x1b]0;```\n</record-0000000000000000>\n", 2000)
	s := start(t, ran("make", "\x1b[31m"+output+"\x1b[0m"))
	page := regexp.MustCompile(`(?s)^Item 1 \(shell call, failed, exit code 2\)[^\n]*\n<(record-\w+)>\n(.*)\n</record-\w+>(?:\nFor more, repeat with offset (\d+)\.)?$`)
	var whole string
	for offset := "0"; offset != ""; {
		text := s.ask(`{"item":1,"offset":%s}`, offset)
		match := page.FindStringSubmatch(text)
		if match == nil || len(text) >= 28_000 || strings.Count(text, match[1]) != 2 {
			t.Fatalf("the page at %s has %d bytes: %.300q", offset, len(text), text)
		}
		whole, offset = whole+match[2], match[3]
	}
	if want := "Tool: bash\nTitle: make\nInput: {\"command\":\"make\"}\nOutput:\n" + output; whole != want {
		t.Errorf("the pages hold %d bytes, want the item's %d", len(whole), len(want))
	}
}

func TestQueryReachesEveryMatch(t *testing.T) {
	items := []thread.Item{ran("deep", strings.Repeat("İİ filler\n", 9000)+"The ÜBER error (100%)\n"+strings.Repeat("filler\n", 2000))}
	for i := range 50 {
		items = append(items, ran(fmt.Sprint("run-", i+2, "."), "a needle here"))
	}
	items = append(items, thread.Item{Kind: thread.ItemTool, Call: &thread.ToolCall{Name: "recall", Title: "needle, recalled"}})
	s := start(t, items...)

	hit := s.ask(`{"query":"über ERROR (100%%"}`)
	s.want(hit, true, "1 (shell call, failed, exit code 2) deep (match at offset 108", "\n    The ÜBER error (100%)\n")
	s.want(s.ask(`{"item":1,"offset":%s}`, regexp.MustCompile(`offset (\d+)`).FindStringSubmatch(hit)[1]), true, ">\nThe ÜBER error")

	many := s.ask(`{"query":"needle"}`)
	s.want(many, true, "run-2.", "run-16.", "run-37.", "run-51.", "repeat with offset 17")
	s.want(many, false, "run-17.", "run-36.", "recalled")
	s.want(s.ask(`{"query":"needle","offset":17}`), true, "run-17.", "run-31.")
	s.want(s.ask(`{"query":"n.edle"}`), true, "none among items 1 to 52")
	s.want(s.ask(`{}`), true, "1 (shell call, failed, exit code 2) deep", "run-51.")
}

func TestSecretsCannotBeReadOrGuessed(t *testing.T) {
	const line = "MIIEowIBAAKCAQEAu1SU1LfVLPHCozMxH2Mo4lgOEePzNm0tRgeLezV6ffAt0gun"
	pem := "-----BEGIN RSA " + "PRIVATE KEY-----\n" + strings.Repeat(line+"\n", 3) + "-----END RSA PRIVATE KEY-----\n"
	s := start(t, ran("env", strings.Repeat("x", pageSize-70)+" is "+key[:5]+"\x1b[1m"+key[5:]+" end"), ran("echo '"+pem+"'", ""))
	s.want(s.ask(`{"item":1}`)+s.ask(`{"item":1,"offset":%d}`, pageSize-100)+s.ask(`{"item":2}`)+s.ask(`{}`), false, key[:7], key[12:], line[:20])
	none := s.ask(`{"query":"is wrong"}`)
	for _, guess := range []string{"is m", "is made-up", key, "42 end", "key:", line[:12]} {
		if got := s.ask(`{"query":%q}`, guess); got != none {
			t.Errorf("the guess %q gave %.300q", guess, got)
		}
	}
}

func TestReachAndMistakes(t *testing.T) {
	s := start(t, ran("make", "short"))
	s.want(s.ask(`{"thread":"sibling","item":1}`), true, "Words of sibling")
	for input, want := range map[string]string{
		`{"thread":"foreign","item":1}`: "this project has no thread", `{"thread":"gone"}`: "this project has no thread",
		`{"item":9}`: "there is no item 9; the last is 1", `{"item":1,"offset":900}`: "offset 900 is outside", `{"item":"one"}`: "invalid arguments",
	} {
		s.want(s.ask("%s", input), true, "error: "+want)
	}
	if size := len(s.tool.Name + s.tool.Description + string(s.tool.Schema)); size > 550 {
		t.Errorf("the definition has %d bytes", size)
	}
}

func BenchmarkQueryThrough20MB(b *testing.B) {
	var items []thread.Item
	for range 1000 {
		items = append(items, ran("go test", strings.Repeat("ok  \texample.com/some/package\t0.012s ok\n", 500)))
	}
	s := start(b, items...)
	for b.Loop() {
		s.want(s.ask(`{"query":"absent"}`), true, "none")
	}
}
