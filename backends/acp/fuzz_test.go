package acp

import (
	"strings"
	"testing"

	"reins/backends"
	"reins/tests/fuzzing"
	"reins/thread"
)

const laterReply = `"params":{"update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"Still here."}}}}`

func working(b backends.Backend, host backends.Host) *session {
	s := newSession(b.(backend), host)
	s.launch.Dir, s.launch.Env = "/stage/home/project", []string{"HOME=/stage/home"}
	s.beginTurn(thread.ModeAsk)
	return s
}

// FuzzStream plays each stream to every preset: OpenCode's holds both the protocol's updates and the plugin's.
func FuzzStream(f *testing.F) {
	fuzzing.AddFiles(f, "testdata/stream.jsonl")
	folder, link := Folder(f.TempDir()), newPeer(fuzzing.Harness(f))
	link.listen(nil, nil)
	f.Fuzz(func(t *testing.T, stream string, edits []byte) {
		stream = fuzzing.Vary(stream, edits) + "\n" + `{"method":"session/update",` + laterReply + "\n" + `{"method":"` + pluginUpdate + `",` + laterReply
		for _, preset := range []func(backends.Install) backends.Backend{folder.OpenCode, folder.Gemini, folder.Command} {
			host := &fuzzing.Host{T: t}
			s := working(preset(backends.Install{}), host)
			s.peer, s.turn.prompts = link, 1
			for line := range strings.Lines(stream) {
				if m := decode[message]([]byte(line)); m.ID == nil {
					s.notified(m.Method, m.Params)
				} else if m.Method != pluginInstructions {
					_, _ = s.requested(t.Context(), m.Method, m.Params)
				}
			}
			s.locked(func() { s.closeTexts(); s.end() })
			host.Expect("Still here.")
		}
	})
}

func TestAPanicEndsOnlyTheSession(t *testing.T) {
	for _, line := range []string{
		`{"method":"session/update",` + laterReply,
		`{"id":1,"method":"session/request_permission","params":{"toolCall":{"toolCallId":"c","kind":"execute","title":"ls"}}}`,
	} {
		host := &fuzzing.Host{T: t}
		s := working(Folder(t.TempDir()).Command(backends.Install{}), fuzzing.Panicky{Host: host})
		s.peer = newPeer(fuzzing.Harness(t, line))
		s.peer.listen(s.notified, s.requested)
		s.watch()
		host.Expect("a fault in Reins: planted")
	}
}
