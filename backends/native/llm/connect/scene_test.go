package connect_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"reins/backends/native/llm"
	"reins/backends/native/llm/connect"
)

const key = "made-up-key-0123456789"

var (
	bash    = llm.Tool{Name: "bash", Description: "Runs a <command>.", Schema: json.RawMessage(`{"type": "object", "properties": {"command": {"type": "string", "description": "a && b"}}}`)}
	picture = llm.Image{MediaType: "image/png", Data: []byte("png")}
)

func text(text string) llm.Part { return llm.Part{Kind: llm.Text, Text: text} }
func call(id, arguments string) llm.Part {
	return llm.Part{Kind: llm.Call, ID: id, Tool: "bash", Text: arguments}
}
func result(id, text string, images ...llm.Image) llm.Part {
	return llm.Part{Kind: llm.Result, ID: id, Tool: "bash", Text: text, Images: images}
}
func user(parts ...llm.Part) *llm.Message { return &llm.Message{Role: llm.User, Parts: parts} }
func assistant(parts ...llm.Part) *llm.Message {
	return &llm.Message{Role: llm.Assistant, Parts: parts}
}

func ask(model llm.Model, more ...*llm.Message) llm.Request {
	return llm.Request{Model: model, CacheKey: "session", System: "Be brief.", Tools: []llm.Tool{bash}, Messages: append([]*llm.Message{user(text("hi"))}, more...)}
}

// events makes a stream with an event for each line.
func events(lines string) (stream string) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		if kind := gjson.Get(line, "type").Str; kind != "" {
			stream += "event: " + kind + "\n"
		}
		stream += "data: " + strings.TrimSpace(line) + "\n\n"
	}
	return stream
}

func serve(t testing.TB, handler http.HandlerFunc) llm.Endpoint {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return llm.Endpoint{BaseURL: server.URL, Key: key}
}

type outcome struct {
	llm.Reply
	err   error
	shown map[llm.Kind]string
	path  string
}

// play answers the request with a stream, and checks what holds for every reply.
func play(t *testing.T, request llm.Request, stream string) (got outcome) {
	t.Helper()
	var sent []byte
	endpoint := serve(t, func(w http.ResponseWriter, r *http.Request) {
		sent, _ = io.ReadAll(r.Body)
		got.path = r.URL.Path
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, stream)
	})
	got.shown = map[llm.Kind]string{}
	block := 0
	got.Reply, got.err = connect.New(endpoint, request.Model).Stream(t.Context(), request, func(delta llm.Delta) {
		if delta.Block < block {
			t.Errorf("block %d came after %d", delta.Block, block)
		}
		block = delta.Block
		got.shown[delta.Kind] += delta.Text
	})
	if rebuilt := body(t, request); rebuilt != string(sent) {
		t.Errorf("sent %s\nbut Body is %s", sent, rebuilt)
	}
	for _, kind := range []llm.Kind{llm.Text, llm.Reasoning} {
		if got.err != nil {
			break
		}
		var whole string
		for _, part := range got.Message.Of(kind) {
			whole += part.Text
		}
		if whole != got.shown[kind] {
			t.Errorf("the reply's %s is %q, but its deltas were %q", kind, whole, got.shown[kind])
		}
	}
	return got
}

func reply(t *testing.T, request llm.Request, stream string) outcome {
	t.Helper()
	got := play(t, request, stream)
	if got.err != nil {
		t.Fatal(got.err)
	}
	return got
}

// body also checks that the request gives the same bytes after a trip through the journal.
func body(t *testing.T, request llm.Request) string {
	t.Helper()
	var replayed llm.Request
	saved, _ := json.Marshal(request)
	if err := json.Unmarshal(saved, &replayed); err != nil {
		t.Fatal(err)
	}
	live, err := connect.New(llm.Endpoint{}, request.Model).Body(request)
	again, _ := connect.New(llm.Endpoint{}, request.Model).Body(replayed)
	if err != nil || !json.Valid(live) || !bytes.Equal(live, again) {
		t.Fatalf("%v\nlive     %s\nreplayed %s", err, live, again)
	}
	return string(live)
}

// holds checks the JSON at a path. An empty want means that nothing is there.
func holds(t *testing.T, body, path, want string) {
	t.Helper()
	if got := gjson.Get(body, path); !reflect.DeepEqual(got.Value(), gjson.Parse(want).Value()) {
		t.Errorf("%s is\n%s\nwant\n%s", path, got.Raw, want)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
