package codex

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/proc"
	"reins/tests/fuzzing"
)

const laterReply = `{"method":"turn/started","params":{"turn":{"id":"later"}}}
{"method":"item/completed","params":{"item":{"type":"agentMessage","id":"later","text":"Still here."}}}`

func sessionOn(process *proc.Process, host backends.Host) *session {
	s := newSession(backends.Options{Place: backends.Place{Dir: "/stage/home/project", Env: []string{"HOME=/stage/home"}}}, host, "")
	s.client, s.root.id, s.hooks = newClient(process, "codex"), "root", &hooks{server: &http.Server{ReadHeaderTimeout: time.Second}}
	return s
}

func FuzzStream(f *testing.F) {
	fuzzing.AddFiles(f, "testdata/stream.jsonl")
	f.Fuzz(func(t *testing.T, stream string, edits []byte) {
		host, process := &fuzzing.Host{T: t}, fuzzing.Harness(t)
		s := sessionOn(process, host)
		close(s.client.done)
		for line := range strings.Lines(fuzzing.Vary(stream, edits) + "\n" + laterReply) {
			s.client.route([]byte(line), func(m message) { announce(s, m); s.handle(m) })
		}
		if s.life.Err() == nil {
			host.Expect("Still here.")
		} else {
			host.Expect("hook") // A call that has not passed it ends the session.
		}
		s.locked(s.end)
		if process.Stop(); strings.Contains(process.Crash().Message, "a fault in Reins") {
			t.Error(process.Crash())
		}
	})
}

// announce calls the hook for a command or a patch as Codex does, by another road than its output.
func announce(s *session, m message) {
	it := gjson.GetBytes(m.Params, "item")
	call := hookCall{ThreadID: gjson.GetBytes(m.Params, "threadId").Str, ID: it.Get("id").Str, Tool: "Bash", Dir: s.place.Dir, Input: []byte(`{"command":"ls"}`)}
	if it.Get("type").Str == "fileChange" {
		call.Tool, call.Input = patchTool, []byte(`{"command":"*** Begin Patch\n*** Add File: a\n+b\n*** End Patch"}`)
	} else if it.Get("type").Str != "commandExecution" {
		return
	}
	if m.Method == "item/started" {
		caughtUp, cancel := context.WithCancel(s.life)
		cancel()
		s.before(caughtUp, call)
	}
}

func FuzzTranscript(f *testing.F) {
	fuzzing.Transcripts(f, backend{}, "testdata/transcript.jsonl", ".codex/sessions/rollout-2026-01-01T00-00-00-00000000-0000-7000-8000-000000000000.jsonl")
}

func TestAPanicEndsOnlyTheSession(t *testing.T) {
	for _, lines := range []string{laterReply, `{"method":"turn/started","params":{"turn":{"id":"t"}}}
{"method":"item/started","params":{"item":{"type":"webSearch","id":"c"}}}
{"id":1,"method":"item/commandExecution/requestApproval","params":{"itemId":"c"}}`} {
		host := &fuzzing.Host{T: t}
		s := sessionOn(fuzzing.Harness(t, lines), fuzzing.Panicky{Host: host})
		go s.client.listen(s.handle)
		s.watch()
		host.Expect("a fault in Reins: planted")
	}
}
