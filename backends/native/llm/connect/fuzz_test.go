package connect_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"reins/backends/native/llm"
	"reins/backends/native/llm/connect"
	"reins/backends/native/llm/textual"
	"reins/tests/fuzzing"
)

func FuzzMessages(f *testing.F)  { fuzzStream(f, claude, "testdata/messages.jsonl") }
func FuzzResponses(f *testing.F) { fuzzStream(f, gpt, "testdata/responses.jsonl") }
func FuzzChat(f *testing.F)      { fuzzStream(f, routed, "testdata/chat.jsonl") }

// fuzzStream wants a typed failure, or else a reply that can be journaled and sent back, in which each call has an id of its own.
// Either must be the same however the stream's lines end and its bytes arrive.
func fuzzStream(f *testing.F, model llm.Model, seeds string) {
	fuzzing.AddFiles(f, seeds)
	var pieces atomic.Pointer[[][]byte]
	endpoint := serve(f, func(w http.ResponseWriter, _ *http.Request) {
		sending := *pieces.Load()
		w.Header().Set("Content-Type", "text/event-stream")
		for _, piece := range sending {
			_, _ = w.Write(piece)
			w.(http.Flusher).Flush()
		}
	})
	f.Fuzz(func(t *testing.T, lines string, edits []byte) {
		read := func(stream string, size int) (told string) {
			pieces.Store(new(slices.Collect(slices.Chunk([]byte(stream), size))))
			got, err := connect.New(endpoint, model).Stream(t.Context(), ask(model), func(delta llm.Delta) { told += delta.Text })
			if err != nil {
				if failure, typed := errors.AsType[*llm.Error](err); !typed || failure.Message == "" {
					t.Fatalf("the failure is a %T: %q", err, err)
				}
				return told
			}
			ids, answer := map[string]bool{"": true}, user()
			for _, call := range got.Message.Of(llm.Call) {
				if ids[call.ID] {
					t.Errorf("a call has the id %q", call.ID)
				}
				ids[call.ID], answer.Parts, told = true, append(answer.Parts, result(call.ID, "ok")), told+call.Tool+call.Text
			}
			if _, err := json.Marshal(got); err != nil {
				t.Fatal(err)
			}
			body(t, ask(model, got.Message, answer, user(text("go on"))))
			return fmt.Sprint(told, got.Usage, got.Truncated)
		}
		stream := events(strings.ReplaceAll(fuzzing.Vary(lines, edits), "\r", ""))
		if whole, split := read(stream, len(stream)+1), read(strings.ReplaceAll(stream, "\n", "\r\n"), 61); whole != split {
			t.Errorf("whole it is %q, and in pieces %q", whole, split)
		}
	})
}

func FuzzTextProtocol(f *testing.F) {
	const ls = `{"name": "bash", "arguments": {"command": "ls"}}`
	for _, wrote := range []string{
		"Looking.\n\n<tool_call>\n" + ls + "\n</tool_call>\nThen more.", "So:\n```json\n" + ls + "\n```", "```tool_call\n[" + ls + ", " + ls + "]\n```",
		"<tool_call>" + ls + "\n<tool_result name=\"bash\">\nok\n</tool_result>", "I write `<tool_call>`.\n</think>\nNo.", "<tool_call>\nbash ls\n</tool_call>",
	} {
		f.Add(wrote, uint8(0))
	}
	f.Fuzz(func(t *testing.T, wrote string, size uint8) {
		if !utf8.ValidString(wrote) { // It is decoded from JSON.
			return
		}
		read := func(wrote string, size int) (parts []string) {
			var shown string
			got, _ := textual.Wrap(speaker{wrote: wrote, size: size}).Stream(t.Context(), ask(gemma), func(delta llm.Delta) { shown += delta.Text })
			if shown != got.Message.Said() || got.Message.Of(llm.Call) == nil && shown != wrote {
				t.Errorf("%q was shown as %q and kept as %q", wrote, shown, got.Message.Said())
			}
			for _, part := range got.Message.Parts {
				parts = append(parts, part.Tool, part.Text)
			}
			return parts
		}
		if pieces, whole := read(wrote, int(size)+1), read(wrote, len(wrote)+1); !slices.Equal(pieces, whole) {
			t.Errorf("it is %q in pieces and %q whole", pieces, whole)
		}
		// Whatever a call's arguments hold, they come back as they were written.
		quoted, _ := json.Marshal(wrote)
		arguments := `{"command":` + strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">").Replace(string(quoted)) + "}"
		if got := read(`<tool_call>{"name":"bash","arguments":`+arguments+"}</tool_call>", int(size)+1); !slices.Equal(got, []string{"bash", arguments}) {
			t.Errorf("the arguments %s came back as %q", arguments, got)
		}
	})
}
