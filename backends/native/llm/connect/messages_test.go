package connect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"reins/backends/native/llm"
	"reins/thread"
)

var claude = llm.Model{ID: "claude-opus-5-5", API: llm.Messages, Vendor: "anthropic", Reasons: true}

const marker = `"cache_control":{"type":"ephemeral"}`

func TestMessagesRoundTrip(t *testing.T) {
	got := reply(t, ask(claude), events(`
		{"type":"message_start","message":{"usage":{"input_tokens":10,"cache_read_input_tokens":200,"cache_creation_input_tokens":30,"output_tokens":1}}}
		{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","signature":""}}
		{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Let me "}}
		{"type":"ping"}
		{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"look."}}
		{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"sig1"}}
		{"type":"content_block_start","index":1,"content_block":{"type":"redacted_thinking","data":"secret"}}
		{"type":"content_block_start","index":2,"content_block":{"type":"thinking","thinking":""}}
		{"type":"content_block_delta","index":2,"delta":{"type":"signature_delta","signature":"sig2"}}
		{"type":"content_block_start","index":3,"content_block":{"type":"thinking","thinking":"Unsigned."}}
		{"type":"content_block_start","index":4,"content_block":{"type":"text","text":""}}
		{"type":"content_block_delta","index":4,"delta":{"type":"text_delta","text":"\n\n"}}
		{"type":"content_block_start","index":5,"content_block":{"type":"novel","content":7}}
		{"type":"content_block_delta","index":5,"delta":{"type":"input_json_delta","partial_json":"{}"}}
		{"type":"content_block_start","index":6,"content_block":{"type":"tool_use","id":"toolu_1","name":"bash","input":{}}}
		{"type":"content_block_delta","index":6,"delta":{"type":"input_json_delta","partial_json":"{\"command\":"}}
		{"type":"content_block_delta","index":6,"delta":{"type":"input_json_delta","partial_json":" \"ls\"}"}}
		{"type":"content_block_start","index":7,"content_block":{"type":"tool_use","id":"toolu_2","name":"bash","input":{"command":"pwd"}}}
		{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"input_tokens":null,"output_tokens":40}}
		{"type":"message_stop"}`))
	equal(t, got.path, "/v1/messages")
	equal(t, got.Usage, thread.Usage{Input: 10, CacheRead: 200, CacheWrite: 30, Output: 40})

	failed := result("toolu_2", "")
	failed.Failed = true
	next := body(t, ask(claude, got.Message, user(result("toolu_1", "a.png", picture)), user(failed), user(text("go on"))))
	holds(t, next, "messages", `[
		{"role":"user","content":[{"type":"text","text":"hi",`+marker+`}]},
		{"role":"assistant","content":[
			{"type":"thinking","thinking":"Let me look.","signature":"sig1"},
			{"type":"redacted_thinking","data":"secret"},
			{"type":"thinking","thinking":"","signature":"sig2"},
			{"type":"tool_use","id":"toolu_1","name":"bash","input":{"command":"ls"}},
			{"type":"tool_use","id":"toolu_2","name":"bash","input":{"command":"pwd"}}]},
		{"role":"user","content":[
			{"type":"tool_result","tool_use_id":"toolu_1","content":[{"type":"text","text":"a.png"},{"type":"image","source":{"type":"base64","media_type":"image/png","data":"cG5n"}}]},
			{"type":"tool_result","tool_use_id":"toolu_2","is_error":true,"content":[{"type":"text","text":"(no output)"}]},
			{"type":"text","text":"go on",`+marker+`}]}]`)
}

func TestMessagesMarkWhereTheLastRequestEnded(t *testing.T) {
	var calls []llm.Part
	var results []*llm.Message
	for i := range 30 {
		calls, results = append(calls, call(fmt.Sprint(i), "{}")), append(results, user(result(fmt.Sprint(i), "ok")))
	}
	onlyThought := assistant(llm.Part{Kind: llm.Reasoning, Opaque: []byte(`{"signature":"s"}`)})
	request := ask(claude, assistant(text("Yes?")), user(text("Work.")), onlyThought, user(text("Now.")), onlyThought, assistant(calls...))
	request.Messages = append(request.Messages, results...)
	sent := body(t, request)
	equal(t, strings.Count(sent, marker), 4)
	for _, path := range []string{"tools.0", "system.0", "messages.2.content.1", "messages.4.content.29"} {
		holds(t, sent, path+".cache_control.type", `"ephemeral"`)
	}
}

func TestMessagesThinkAsTheModelCan(t *testing.T) {
	for want, ids := range map[string][]string{
		`{"thinking":{"type":"adaptive","display":"summarized"},"output_config":{"effort":"low"}}`: {"claude-opus-4-6", "claude-opus-4-7", "claude-opus-4.8", "claude-sonnet-5", "claude-fable-5-2", "claude-mythos-preview"},
		`{"thinking":{"type":"enabled","budget_tokens":2048}}`:                                     {"claude-3-7-sonnet-latest", "claude-sonnet-4-20250514", "claude-opus-4-1", "claude-haiku-4-5-20251001", "claude-sonnet-4.5", "glm-5"},
	} {
		for _, id := range ids {
			request := ask(llm.Model{ID: id, API: llm.Messages, Reasons: true})
			request.Effort = "low"
			equal(t, id+gjson.Get(body(t, request), "{thinking,output_config}").Raw, id+want)
		}
	}
}

func TestOutputLimitFitsTheWindow(t *testing.T) {
	model := llm.Model{ID: "claude-haiku-4-5", API: llm.Messages, Reasons: true}
	holds(t, body(t, ask(model)), "max_tokens", "32000")
	model.Window, model.MaxOutput = 200_000, 64_000
	holds(t, body(t, ask(model)), "max_tokens", "64000")
	full := body(t, ask(model, user(text(strings.Repeat("abcdefg", 90_000)))))
	holds(t, full, "[max_tokens,thinking.budget_tokens]", "[4096,3072]")
}
