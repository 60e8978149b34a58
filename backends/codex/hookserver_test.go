package codex

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"reins/backends/proc"
)

type countingHandler struct{ calls int }

func (h *countingHandler) before(context.Context, hookCall) string {
	h.calls++
	return ""
}

func (h *countingHandler) after(hookCall) { h.calls++ }

func TestHookServer(t *testing.T) {
	const token = "Bearer right"
	decide := func(arguments string) string {
		return `{"id":1,"method":"tools/call","params":{"name":"decide","_meta":{"threadId":"t"},"arguments":` + arguments + `}}`
	}
	whole := decide(`{"id":"c","tool":"Bash","dir":"/w","input":{"command":"ls"}}`)
	for _, test := range []struct {
		name, method, token, body string
		status, calls             int
		answer                    string
	}{
		{"a whole call", http.MethodPost, token, whole, http.StatusOK, 1, `"text":"{}"`},
		{"no token", http.MethodPost, "", whole, http.StatusForbidden, 0, "wrong token"},
		{"a wrong token", http.MethodPost, "Bearer wrong", whole, http.StatusForbidden, 0, "wrong token"},
		{"a stream", http.MethodGet, token, "", http.StatusMethodNotAllowed, 0, "only POST"},
		{"garbage", http.MethodPost, token, "{", http.StatusBadRequest, 0, "not a JSON-RPC"},
		{"no folder", http.MethodPost, token, decide(`{"id":"c","tool":"Bash"}`), http.StatusOK, 0, `\"deny\"`},
		{"the tools on offer to the model", http.MethodPost, token, `{"id":1,"method":"tools/list"}`, http.StatusOK, 0, `"tools":[]`},
		{"another tool", http.MethodPost, token, strings.Replace(whole, "decide", "allow", 1), http.StatusOK, 0, `"error"`},
	} {
		handler, response := &countingHandler{}, httptest.NewRecorder()
		request := httptest.NewRequest(test.method, "/mcp", strings.NewReader(test.body))
		request.Header.Set("Authorization", test.token)
		(&hooks{handler: handler, authorization: token}).ServeHTTP(response, request)
		if response.Code != test.status || handler.calls != test.calls || !strings.Contains(response.Body.String(), test.answer) {
			t.Errorf("%s: status %d after %d calls: %s", test.name, response.Code, handler.calls, response.Body)
		}
	}
}

func TestHooksBypassAProxy(t *testing.T) {
	expect(t, "no proxy", proc.WithoutLoopbackProxy([]string{"A=1"}), []string{"A=1"})
	expect(t, "a proxy", proc.WithoutLoopbackProxy([]string{"http_proxy=p", "no_proxy=lan"}),
		[]string{"http_proxy=p", "NO_PROXY=127.0.0.1,lan", "no_proxy=127.0.0.1,lan"})
}
