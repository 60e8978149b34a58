package model

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

// post returns the status and as much of the body as arrived.
func post(t *testing.T, url, body string) (int, string) {
	t.Helper()
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Anthropic-Version": {"2026-10-21"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestAnswers(t *testing.T) {
	const (
		prompt = `{"role":"user","content":"go MARK"}`
		call   = `{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"Bash"}]}`
		result = `{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"x"}]}`
		reply  = `{"role":"assistant","content":"hm"}`
	)
	thinking := func(text string) string {
		return `{"role":"assistant","content":[{"type":"thinking","thinking":"` + text + `","signature":"` + hash("", "as sent") + `"}]}`
	}
	messages := func(list ...string) string { return `{"messages":[` + strings.Join(list, ",") + `]}` }
	m := Start()
	defer m.Close()
	post(t, m.ControlURL()+"/scripts", `{"marker":"MARK","title":"Titled","steps":[{"shell":"ls"},{"say":"Second"}]}`)

	for _, test := range []struct {
		name, path, body string
		status           int
		want             string
	}{
		{"first step", "/v1/messages", messages(prompt), 200, `"command":"ls"`},
		{"second step", "/v1/messages", messages(prompt, call, result), 200, "Second"},
		{"the marker again", "/v1/messages", messages(prompt, call, result, reply, prompt), 200, `"command":"ls"`},
		{"past the end", "/v1/messages", messages(prompt, call, result, reply, `{"role":"user","content":"more"}`), 200, PlainReply},
		{"title", "/v1/messages", `{"system":"Write a title.","messages":[` + prompt + `]}`, 200, "Titled"},
		{"intact thinking", "/v1/messages", messages(prompt, thinking("as sent"), prompt), 200, "ls"},
		{"changed thinking", "/v1/messages", messages(prompt, thinking("changed"), prompt), 400, "signature"},
		{"call without result", "/v1/messages", messages(prompt, call, prompt), 400, "has no result"},
		{"late result", "/v1/messages", messages(prompt, call, prompt, reply, result), 400, "has no result"},
		{"result without call", "/v1/messages", messages(prompt, reply, result), 400, "has no call"},
		{"first response", "/v1/responses", `{"input":[` + prompt + `]}`, 200, "exec_command"},
		{"function call without output", "/v1/responses", `{"input":[{"type":"function_call","call_id":"a"}]}`, 400, "has no result"},
		{"misspelt step", "/control/scripts", `{"steps":[{"sey":"x"}]}`, 400, "sey"},
		{"step that is no reply", "/control/scripts", `{"steps":[{"think":"x"}]}`, 400, "step 1"},
	} {
		if status, body := post(t, m.URL+test.path, test.body); status != test.status || !strings.Contains(body, test.want) {
			t.Errorf("%s: got %d %s, want %d with %q", test.name, status, body, test.status, test.want)
		}
	}
	if refusals := m.Refusals(); len(refusals) != 5 {
		t.Errorf("got refusals %q, want 5", refusals)
	}
}
