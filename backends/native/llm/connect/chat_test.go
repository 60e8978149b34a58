package connect_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"reins/backends/native/llm"
	"reins/thread"
)

var (
	qwen   = llm.Model{ID: "qwen3", API: llm.Chat, Vendor: "llamacpp"}
	gemini = llm.Model{ID: "gemini-3-pro", API: llm.Chat, Vendor: "gemini", Reasons: true}
	routed = llm.Model{ID: "anthropic/claude-opus-5.5", API: llm.Chat, Vendor: "openrouter", Reasons: true}
)

// chunks makes a stream of a delta for each line, and then the usage in a chunk with no choices.
func chunks(deltas, usage string) (stream string) {
	for delta := range strings.Lines(strings.TrimSpace(deltas)) {
		stream += `{"error":null,"choices":[{"delta":` + strings.TrimSpace(delta) + "}]}\n"
	}
	return ": PROCESSING\n\n" + events(stream+`{"choices":[{"delta":{},"finish_reason":"stop"}]}`+"\n"+`{"choices":[],"usage":`+usage+"}\n[DONE]")
}

// inPieces makes a stream of content, so many characters at a time.
func inPieces(content string, size int) string {
	var deltas string
	for rest := []rune(content); len(rest) > 0; rest = rest[min(size, len(rest)):] {
		piece, _ := json.Marshal(string(rest[:min(size, len(rest))]))
		deltas += `{"content":` + string(piece) + "}\n"
	}
	return chunks(deltas, "null")
}

func TestChatRoundTrip(t *testing.T) {
	for _, field := range []string{"reasoning_content", "reasoning", "reasoning_text"} {
		got := reply(t, ask(qwen), chunks(`
			{"role":"assistant","content":null,"`+field+`":"Hm."}
			{"content":"Looking."}
			{"tool_calls":[{"index":0,"id":"a","function":{"name":"bash","arguments":""}},{"index":1,"id":"b","function":{"name":"bash","arguments":{"command":"pwd"}}}]}
			{"tool_calls":[{"index":0,"function":{"arguments":"{\"command\":"}}]}
			{"tool_calls":[{"index":0,"id":"a","function":{"name":"bash","arguments":"\"ls\"}"}}]}`,
			`{"prompt_tokens":100,"prompt_tokens_details":{"cached_tokens":60},"completion_tokens":9}`))
		equal(t, got.path, "/chat/completions")
		equal(t, got.Usage, thread.Usage{Input: 40, CacheRead: 60, Output: 9})
		next := body(t, ask(qwen, got.Message, user(result("a", "a.png", picture)), user(result("b", "/")), user(text("go on"))))
		holds(t, next, "@keys", `["model","stream","stream_options","tools","messages"]`)
		holds(t, next, "messages", `[
			{"role":"system","content":"Be brief."},
			{"role":"user","content":[{"type":"text","text":"hi"}]},
			{"role":"assistant","content":"Looking.","`+field+`":"Hm.","tool_calls":[
				{"id":"a","type":"function","function":{"name":"bash","arguments":"{\"command\":\"ls\"}"}},
				{"id":"b","type":"function","function":{"name":"bash","arguments":"{\"command\":\"pwd\"}"}}]},
			{"role":"tool","tool_call_id":"a","content":"a.png"},
			{"role":"tool","tool_call_id":"b","content":"/"},
			{"role":"user","content":[{"type":"text","text":"The bash call returned:"},{"type":"image_url","image_url":{"url":"data:image/png;base64,cG5n"}},{"type":"text","text":"go on"}]}]`)
	}
}

func TestCallsGetIDsOfTheirOwn(t *testing.T) {
	got := reply(t, ask(qwen, assistant(call("old", "{}")), user(result("old", "ok"))), chunks(`
		{"tool_calls":[{"index":0,"id":"old","function":{"name":"bash","arguments":"{\"n\":1}"}}]}
		{"tool_calls":[{"index":0,"id":"new","function":{"name":"bash","arguments":"{\"n\":2}"}}]}
		{"tool_calls":[{"index":0,"id":"new","function":{"name":"bash","arguments":"{\"n\":3}"}}]}
		{"tool_calls":[{"function":{"name":"bash","arguments":"{\"n\":4}"}},{"function":{"name":"todo"}}]}`, "null"))
	seen, arguments := map[string]bool{"": true, "old": true}, ""
	for _, call := range got.Message.Parts {
		equal(t, seen[call.ID], false)
		seen[call.ID], arguments = true, arguments+call.Text
	}
	equal(t, arguments, `{"n":1}{"n":2}{"n":3}{"n":4}{}`)
}

func TestReasoningInTheContentIsSplitOff(t *testing.T) {
	for size := 1; size < 12; size++ {
		got := reply(t, ask(qwen), inPieces("\n<think>a <b </thin</think>\n\nWrite <think>.", size))
		equal(t, got.shown, map[llm.Kind]string{llm.Reasoning: "a <b </thin", llm.Text: "Write <think>."})
		equal(t, reply(t, ask(qwen), inPieces("<th", size)).Message.Said(), "<th")
	}
}

func TestGemini(t *testing.T) {
	got := reply(t, ask(gemini), chunks(`
		{"content":"<thought>Plan","extra_content":{"google":{"thought":true}}}
		{"content":"ning.","extra_content":{"google":{"thought":true}}}
		{"content":"</thought>On it."}
		{"tool_calls":[{"id":"a","function":{"name":"bash","arguments":"{}"},"extra_content":{"google":{"thought_signature":"sig"}}}]}
		{"tool_calls":[{"id":"b","function":{"name":"bash","arguments":"{}"}}]}`, `{"prompt_tokens":10,"completion_tokens":5,"total_tokens":115}`))
	equal(t, got.shown, map[llm.Kind]string{llm.Reasoning: "Planning.", llm.Text: "On it."})
	equal(t, got.Usage, thread.Usage{Input: 10, Output: 105})
	request := ask(gemini, assistant(call("foreign", "{}")), user(result("foreign", "ok")), got.Message, user(result("a", "ok"), result("b", "ok")))
	request.Effort = "low"
	next := body(t, request)
	holds(t, next, `messages.#(role=="assistant")#.tool_calls.#.extra_content.google.thought_signature`, `[["skip_thought_signature_validator"],["sig"]]`)
	holds(t, next, "[reasoning_effort,extra_body.google.thinking_config]", `[{"include_thoughts":true,"thinking_level":"low"}]`)
}

func TestGeminiGetsSchemasThatItTakes(t *testing.T) {
	request := ask(gemini)
	request.Tools = []llm.Tool{{Name: "none", Schema: []byte(`{"type":"object"}`)}, {Name: "odd", Schema: []byte(`{
		"$schema":"http://json-schema.org/draft-07/schema#","type":"object","additionalProperties":false,"required":["level","gone"],
		"$defs":{"node":{"type":"object","properties":{"next":{"$ref":"#/$defs/node"}}}},
		"properties":{
			"level":{"type":"integer","enum":[1,2],"exclusiveMinimum":0}, "const":{"const":"x"}, "list":{"type":["null","array"]}, "free":true,
			"url":{"anyOf":[{"type":"string","format":"uri"},{"type":"null"}],"description":"Where."},
			"either":{"oneOf":[{"type":"string"},{"type":"number"}]}, "tree":{"$ref":"#/$defs/node"}}}`)}}
	holds(t, body(t, request), "tools.#.function", `[{"name":"none"},{"name":"odd","parameters":{"type":"object","required":["level"],"properties":{
		"level":{"type":"integer","description":"One of [1,2]."}, "const":{"type":"string","enum":["x"]},
		"list":{"type":"array","items":{"type":"string"}}, "free":{"type":"string"}, "url":{"type":"string","description":"Where."},
		"either":{"anyOf":[{"type":"string"},{"type":"number"}]}, "tree":{"type":"object","required":[],"properties":{"next":{"type":"object"}}}}}}]`)
}

func TestOpenRouter(t *testing.T) {
	got := reply(t, ask(routed), chunks(`
		{"reasoning":"Let ","reasoning_details":[{"type":"reasoning.text","text":"Let ","signature":"","format":"anthropic-claude-v1","index":0}]}
		{"reasoning":"me.","reasoning_details":[{"type":"reasoning.text","text":"me.","format":"anthropic-claude-v1","index":0}]}
		{"reasoning_details":[{"type":"reasoning.text","signature":"sig","index":0},{"type":"reasoning.encrypted","data":"x"},{"type":"reasoning.encrypted","data":"y"}]}
		{"tool_calls":[{"index":0,"id":"a","function":{"name":"bash","arguments":"{}"}}]}`,
		`{"prompt_tokens":100,"prompt_tokens_details":{"cached_tokens":60,"cache_write_tokens":30},"completion_tokens":9,"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":1}}`))
	equal(t, got.shown[llm.Reasoning], "Let me.")
	equal(t, got.Usage, thread.Usage{Input: 10, CacheRead: 60, CacheWrite: 30, Output: 9, CostUSD: 1.25})
	next := body(t, ask(routed, got.Message, user(result("a", `"content":`))))
	holds(t, next, "messages.2.reasoning_details", `[{"type":"reasoning.text","text":"Let me.","signature":"sig","format":"anthropic-claude-v1","index":0},
		{"type":"reasoning.encrypted","data":"x"},{"type":"reasoning.encrypted","data":"y"}]`)
	holds(t, next, "messages.#.content", `[[{"type":"text","text":"Be brief.",`+marker+`}],[{"type":"text","text":"hi",`+marker+`}],[{"type":"text","text":"\"content\":",`+marker+`}]]`)
}

func TestMistral(t *testing.T) {
	next := body(t, ask(llm.Model{ID: "devstral-2", API: llm.Chat}, assistant(call("toolu_01", "{}")), user(result("toolu_01", "ok")), user(text("stop"))))
	holds(t, next, "messages.#.role", `["system","user","assistant","tool","assistant","user"]`)
	id := gjson.Get(next, "messages.2.tool_calls.0.id").Str
	equal(t, len(id), 9)
	equal(t, gjson.Get(next, "messages.3.tool_call_id").Str, id)
}
