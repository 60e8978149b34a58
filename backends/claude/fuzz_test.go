package claude

import (
	"strings"
	"testing"

	"reins/backends"
	"reins/tests/fuzzing"
)

const laterReply = `{"type":"assistant","message":{"id":"later","content":[{"type":"text","text":"Still here."}]}}`

func FuzzStream(f *testing.F) {
	fuzzing.AddFiles(f, "testdata/stream.jsonl")
	for _, lines := range []string{
		strings.Join([]string{running, begin, message1, delta, launch, resultA, taskEnd, ownRun, idle}, "\n"),
		`{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Bash"}]}}`,
	} {
		fuzzing.Add(f, lines)
	}
	process := fuzzing.Harness(f)
	f.Fuzz(func(t *testing.T, stream string, edits []byte) {
		host := &fuzzing.Host{T: t}
		s := newSession(t.Context(), backend{}, newConnection(process, "claude", []string{"HOME=/stage/home"}), backends.Options{Place: backends.Place{Dir: "/stage/home/project"}}, host)
		s.open, s.profile = true, &profile{}
		for line := range strings.Lines(fuzzing.Vary(stream, edits) + "\n" + laterReply) {
			s.route([]byte(line), s.handle)
		}
		s.cancel()
		s.workers.Wait()
		host.Expect("Still here.")
		select {
		case <-process.Exited():
			t.Fatal(process.Crash())
		default:
		}
	})
}

func FuzzTranscript(f *testing.F) {
	fuzzing.Transcripts(f, backend{}, "testdata/transcript.jsonl", ".claude/projects/project/session.jsonl")
}

func TestAPanicEndsOnlyTheSession(t *testing.T) {
	for _, line := range []string{
		laterReply,
		`{"type":"control_request","request_id":"r","request":{"subtype":"can_use_tool","tool_name":"Bash","input":{"command":"ls"}}}`,
	} {
		host := &fuzzing.Host{T: t}
		s := newSession(t.Context(), backend{}, newConnection(fuzzing.Harness(t, line), "claude", nil), backends.Options{}, fuzzing.Panicky{Host: host})
		s.open = true
		go s.read(s.handle)
		s.reportExit()
		host.Expect("a fault in Reins: planted")
	}
}
