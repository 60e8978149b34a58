package connect_test

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/tidwall/gjson"

	"reins/backends/native/llm"
	"reins/backends/native/llm/connect"
)

// steps makes a history of two messages a step, of about 2 KB together.
func steps(count int) (history []*llm.Message) {
	for i := range count {
		id := fmt.Sprint("call_", i)
		history = append(history, assistant(text("Next."), call(id, `{"command":"go test ./..."}`)), user(result(id, strings.Repeat("ok  \t\"pkg\" 0.1s\n", 100))))
	}
	return history
}

func TestEachRequestExtendsTheLast(t *testing.T) {
	onEach(t, func(t *testing.T, api api) {
		client := connect.New(llm.Endpoint{}, api.model)
		history := append(steps(2), user(text("Also this.")), assistant(), user(text("And this.")), assistant(text("Done.")), user(text("Thanks.")))
		before := ""
		for i, message := range history {
			if message.Role != llm.User {
				continue
			}
			// An aside in between leaves no trace.
			_, _ = client.Body(ask(api.model, append(history[:i:i], user(text("Summarize.")))...))
			cached, _ := client.Body(ask(api.model, history[:i+1]...))
			equal(t, string(cached), body(t, ask(api.model, history[:i+1]...)))
			now := strings.ReplaceAll(string(cached), ","+marker, "")
			if !strings.HasPrefix(now, strings.TrimRight(before, "]}")) {
				t.Errorf("%s\ndoes not extend\n%s", now, before)
			}
			before = now
		}
	})
}

func TestMessagesOutOfUseAreLetGo(t *testing.T) {
	onEach(t, func(t *testing.T, api api) {
		client, history := connect.New(llm.Endpoint{}, api.model), steps(3)
		_, _ = client.Body(ask(api.model, history...))
		old := weak.Make(history[5])
		_, _ = client.Body(ask(api.model))
		runtime.GC()
		equal(t, old.Value(), nil)
		runtime.KeepAlive(client)
	})
}

func TestAnyHistoryCanBeSent(t *testing.T) {
	broken := llm.Part{Kind: llm.Call, ID: "functions.bash:0", Tool: "functions.bash", Text: `{"command": "ls`}
	history := []*llm.Message{assistant(broken), user(result(broken.ID, "", picture)), user(llm.Part{Kind: llm.Picture, Images: []llm.Image{picture}}, text("\xff"))}
	for model, paths := range map[llm.Model]string{
		claude: "[messages.1.content.0.id,messages.2.content.0.tool_use_id,messages.1.content.0.name,messages.1.content.0.input,tools.0.input_schema]",
		gpt:    "[input.1.call_id,input.2.call_id,input.1.name,input.1.arguments,tools.0.parameters]",
		qwen:   "[messages.2.tool_calls.0.id,messages.3.tool_call_id,messages.2.tool_calls.0.function.name,messages.2.tool_calls.0.function.arguments,tools.0.function.parameters]",
	} {
		model.NoImages = true
		request := ask(model, history...)
		request.Tools = []llm.Tool{{Name: "either", Schema: []byte(`{"oneOf":[{"properties":{"a":{}}},{"properties":{"b":{}}}]}`)}}
		sent := body(t, request)
		got := gjson.Get(sent, paths).Array()
		equal(t, got[0].Str, got[1].Str)
		equal(t, strings.ContainsAny(got[0].Str+got[2].Str, ".:"), false)
		equal(t, gjson.Get(got[3].String(), "invalid_json").Str, broken.Text)
		holds(t, got[4].Raw, "@this", `{"type":"object","properties":{"a":{},"b":{}}}`)
		equal(t, strings.Count(sent, "cannot see images"), 2)
		equal(t, strings.Contains(sent, "cG5n"), false)
	}
}

// BenchmarkBody is a step at 1,000 messages, beside the cost of copying its bytes.
func BenchmarkBody(b *testing.B) {
	var sent []byte
	for _, api := range apis {
		b.Run(api.model.ID, func(b *testing.B) {
			client, request := connect.New(llm.Endpoint{}, api.model), ask(api.model, steps(500)...)
			sent, _ = client.Body(request)
			b.SetBytes(int64(len(sent)))
			for b.Loop() {
				request.Messages[1000] = user(request.Messages[1000].Parts...)
				_, _ = client.Body(request)
			}
		})
	}
	b.Run("copy", func(b *testing.B) {
		for b.Loop() {
			sent = append([]byte(nil), sent...)
		}
	})
}

func BenchmarkDelta(b *testing.B) {
	const deltas = 10_000
	for _, api := range apis {
		b.Run(api.model.ID, func(b *testing.B) {
			stream := api.start + strings.Repeat(fmt.Sprintf(api.delta, "a word "), deltas) + api.end
			client := connect.New(serve(b, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, stream) }), api.model)
			for b.Loop() {
				if _, err := client.Stream(b.Context(), ask(api.model), func(llm.Delta) {}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*deltas), "ns/delta")
		})
	}
}

// BenchmarkStep sends 1,000 messages to a server that only reads them.
func BenchmarkStep(b *testing.B) {
	for _, api := range apis {
		b.Run(api.model.ID, func(b *testing.B) {
			client := connect.New(serve(b, func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				fmt.Fprint(w, api.saying("Hi")+api.end)
			}), api.model)
			for request := ask(api.model, steps(500)...); b.Loop(); {
				if _, err := client.Stream(b.Context(), request, func(llm.Delta) {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
