package model

import (
	"regexp"
	"strings"
	"testing"
)

const (
	messagesPath, responsesPath, chatPath = "/v1/messages", "/v1/responses", "/v1/chat/completions"

	marked = `{"role":"user","content":[{"type":"text","text":"go MARK"}]}`
)

func body(path string, conversation ...string) string {
	return map[string]string{
		messagesPath:  `{"model":"m","max_tokens":9,"stream":true,"system":"Be good.","tools":[{"name":"bash","description":"Runs"}],"messages":[`,
		responsesPath: `{"model":"m","instructions":"Be good.","include":["reasoning.encrypted_content"],"tools":[{"name":"bash","description":"Runs"}],"input":[`,
		chatPath:      `{"model":"` + Gemini + `","stream":true,"tools":[{"function":{"name":"bash"}}],"messages":[`,
	}[path] + strings.Join(conversation, ",") + "]}"
}

// Each case takes a second request that is accepted, and spoils it by one replacement.
func TestRefusesWhatTheBuiltInHarnessMustNotSend(t *testing.T) {
	m := Start()
	defer m.Close()
	post(t, m.ControlURL()+"/scripts", `{"marker":"MARK","steps":[{"think":"Hm","shell":"ls"},{"say":"Got {{quote:no\\. (\\d+)}}","chunk":99}]}`)
	field := func(path, name string) string {
		_, reply := post(t, m.URL+path, body(path, marked))
		return regexp.MustCompile(`"` + name + `":"([^"]+)"`).FindStringSubmatch(reply)[1]
	}
	const (
		result   = `{"type":"tool_result","tool_use_id":"a","content":"no. 42"}`
		use      = `{"type":"tool_use","id":"a","name":"bash","input":{}}`
		function = `{"type":"function_call","id":"fc_reasoned","call_id":"a","name":"bash","arguments":"{}"}`
		output   = `{"type":"function_call_output","call_id":"a","output":"no. 42"}`
		cached   = `{"type":"text","text":"x","cache_control":{"type":"ephemeral"}}`
	)
	signature := `"signature":"` + field(messagesPath, "signature") + `"`
	reasoning := `{"type":"reasoning","summary":[{"text":"Hm"}],"encrypted_content":"` + field(responsesPath, "encrypted_content") + `"}`
	good := map[string]string{
		messagesPath:  body(messagesPath, marked, `{"role":"assistant","content":[{"type":"thinking","thinking":"Hm",`+signature+`},`+use+`]}`, `{"role":"user","content":[`+result+`]}`),
		responsesPath: body(responsesPath, marked, reasoning, function, output),
		chatPath: body(chatPath, marked, `{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"bash","arguments":"{}"},"extra_content":{"google":{"thought_signature":"`+hash("a")+`"}}}]}`,
			`{"role":"tool","tool_call_id":"a","content":"no. 42"}`),
	}
	for _, test := range []struct{ path, old, new, want string }{
		{messagesPath, "", "", "Got 42"},
		{responsesPath, "", "", "Got 42"},
		{chatPath, "", "", "Got 42"},
		{messagesPath, `"Runs"`, `"Runs","cache_control":{"type":"ephemeral"}`, "Got 42"},
		{messagesPath, "no. 42", "none", NoMatch},
		{messagesPath, `"m"`, `"other"`, "signature"},
		{messagesPath, "Be good.", "Be brief.", "signature"},
		{messagesPath, "Runs", "Walks", "signature"},
		{messagesPath, "go MARK", "run MARK", "signature"},
		{messagesPath, signature, `"signature":""`, "signature"},
		{messagesPath, result, result + `,{"type":"text","text":" "}`, "non-whitespace"},
		{messagesPath, result, cached + "," + result, "before any text"},
		{messagesPath, result, result + strings.Repeat(","+cached, 5), "maximum of 4"},
		{messagesPath, `"a"`, `"a.b"`, "call id"},
		{messagesPath, use, use + "," + use, "repeated"},
		{messagesPath, `"input":{}`, `"input":"ls"`, "not an object"},
		{messagesPath, `"bash","input"`, `"a b","input"`, "called tool"},
		{messagesPath, result + "]}", result + `]},{"role":"assistant","content":"So"}`, "must end"},
		{responsesPath, "Be good.", "Be brief.", "signature"},
		{responsesPath, function + "," + output, marked, "following item"},
		{responsesPath, reasoning + ",", "", "required 'reasoning' item"},
		{chatPath, "thought_signature", "other", "thought_signature"},
		{chatPath, `"{}"`, `"{"`, "not an object"},
		{chatPath, Gemini, NoTools, "does not support tools"},
	} {
		if _, reply := post(t, m.URL+test.path, strings.ReplaceAll(good[test.path], test.old, test.new)); !strings.Contains(reply, test.want) {
			t.Errorf("%s with %s for %s: got %s, want %q", test.path, test.new, test.old, reply, test.want)
		}
	}
}

func TestExtends(t *testing.T) {
	m := Start()
	defer m.Close()
	const more = `{"role":"assistant","content":"Yes"},{"role":"user","content":"More"}`
	first := body(messagesPath, strings.Replace(marked, `MARK"`, `MARK","cache_control":{"type":"ephemeral"}`, 1))
	second := body(messagesPath, marked, more)
	for _, text := range []string{first, second, strings.Replace(second, "go", "Go", 1), strings.Replace(second, "Runs", "Walks", 1)} {
		post(t, m.URL+messagesPath, text)
	}
	requests := m.Requests("")
	if requests[0].Body() != first {
		t.Errorf("recorded %s, want %s", requests[0].Body(), first)
	}
	for i, want := range []bool{true, true, false, false} {
		if err := requests[i].Extends(requests[0]); (err == nil) != want {
			t.Errorf("request %d: got %v, want it to extend the first: %t", i, err, want)
		}
	}
	if requests[0].Extends(requests[1]) == nil {
		t.Error("a shorter request extends a longer one")
	}
}
