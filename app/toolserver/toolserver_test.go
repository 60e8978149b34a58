package toolserver

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"reins/backends"
	"reins/thread"
)

const host = "127.0.0.1:7700"

// session has one tool, which answers with the thread's name.
func session(threadName string) backends.Options {
	return backends.Options{Tools: []backends.Tool{{
		Name: "whose", Schema: json.RawMessage(`{"type":"object"}`),
		Title: func(json.RawMessage) string { return "thread" },
		Run:   func(context.Context, json.RawMessage) (string, error) { return threadName, nil },
	}}}
}

func call(s *Server, offer *backends.ToolServer, change func(*http.Request)) string {
	request := httptest.NewRequest(http.MethodPost, offer.URL, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"whose"}}`))
	request.Header = http.Header{
		"Authorization": {"Bearer " + offer.Token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	if change != nil {
		change(request)
	}
	response := httptest.NewRecorder()
	if s.ServeHTTP(response, request); response.Code != http.StatusOK {
		return http.StatusText(response.Code)
	}
	return response.Body.String()
}

func TestATokenOpensOneSessionsTools(t *testing.T) {
	s := New(host, "secret")
	life, end := context.WithCancel(t.Context())
	defer end()
	first, second := s.Offer(life, session("first")), s.Offer(t.Context(), session("second"))
	want := func(what, got, part string) {
		t.Helper()
		if !strings.Contains(got, part) {
			t.Errorf("%s got %q, want %q", what, got, part)
		}
	}
	want("the first", call(s, first, nil), `"text":"first"`)
	for what, change := range map[string]func(*http.Request){
		"no token":           func(r *http.Request) { r.Header.Del("Authorization") },
		"the server's token": func(r *http.Request) { r.Header.Set("Authorization", "Bearer secret") },
		"another host":       func(r *http.Request) { r.Host = "rebound.test:7700" },
		"a page":             func(r *http.Request) { r.Header.Set("Origin", "http://"+host) },
	} {
		want(what, call(s, first, change), "Forbidden")
	}
	for end(); call(s, first, nil) != "Forbidden"; {
		runtime.Gosched() // The token is withdrawn on another goroutine.
	}
	want("the second", call(s, second, nil), `"text":"second"`)
}

func TestNoOtherServerPassesForOurs(t *testing.T) {
	options := session("own")
	known := New(host, "secret").Offer(t.Context(), options).Name
	if restarted := New("127.0.0.1:7701", "secret").Offer(t.Context(), options).Name; restarted != known {
		t.Errorf("a restart changed the name from %s to %s", known, restarted)
	}
	options.TrustedHash = "of a project that has a server called " + known
	options.ToolServer = New(host, "secret").Offer(t.Context(), options)
	ours := options.ToolServer.Name
	for name, want := range map[string]bool{ours + "/whose": true, ours + "/other": false, known + "/whose": false, "reins/whose": false, "whose": false} {
		if got := options.Adopt(&thread.ToolCall{Kind: thread.ToolMCP, Name: name}); got != want {
			t.Errorf("%s counts as ours: %t, want %t", name, got, want)
		}
	}
}
