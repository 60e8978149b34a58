package connect_test

import (
	"testing"

	"reins/backends/native/llm"
	"reins/thread"
)

var gpt = llm.Model{ID: "gpt-5.5", API: llm.Responses, Vendor: "openai", Reasons: true}

func TestResponsesRoundTrip(t *testing.T) {
	const thought = `{"type":"reasoning","id":"rs_1","summary":[{"type":"summary_text","text":"a < b"},{"type":"summary_text","text":"So."}],"encrypted_content":"gAAA"}`
	got := reply(t, ask(gpt), events(`
		{"type":"response.created","response":{"id":"resp_1","status":"in_progress","error":null}}
		{"type":"response.output_item.added","output_index":0,"item":{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"partial"}}
		{"type":"response.reasoning_summary_text.delta","output_index":0,"item_id":"rs_1","summary_index":0,"delta":"a < b"}
		{"type":"response.reasoning_summary_text.delta","output_index":0,"item_id":"rs_1","summary_index":1,"delta":"So."}
		{"type":"response.output_item.done","output_index":0,"item":`+thought+`}
		{"type":"response.output_item.added","output_index":1,"item":{"type":"message","id":"msg_1","content":[]}}
		{"type":"response.output_text.delta","output_index":1,"item_id":"changed","delta":"Look"}
		{"type":"response.output_item.done","output_index":1,"item":{"type":"message","id":"msg_1","phase":"commentary","content":[{"type":"output_text","text":"Looking."}]}}
		{"type":"response.output_item.added","output_index":2,"item":{"type":"function_call","id":"fc_1","call_id":"call_1","name":"bash","arguments":""}}
		{"type":"response.function_call_arguments.delta","output_index":2,"delta":"{\"command\""}
		{"type":"response.output_item.done","output_index":2,"item":{"type":"function_call","id":"fc_1","call_id":"call_1","name":"bash","arguments":"{\"command\":\"ls\"}"}}
		{"type":"response.completed","response":{"status":"completed","usage":{"input_tokens":100,"input_tokens_details":{"cached_tokens":60,"cache_write_tokens":30},"output_tokens":9}}}`))
	equal(t, got.path, "/responses")
	equal(t, got.shown, map[llm.Kind]string{llm.Reasoning: "a < b\n\nSo.", llm.Text: "Looking."})
	equal(t, got.Usage, thread.Usage{Input: 10, CacheRead: 60, CacheWrite: 30, Output: 9})

	request := ask(gpt, got.Message, user(result("call_1", "a.png", picture)))
	request.Effort = "high"
	next := body(t, request)
	holds(t, next, "[store,include,reasoning,prompt_cache_key,instructions,tools.0.strict]",
		`[false,["reasoning.encrypted_content"],{"effort":"high","summary":"auto"},"session","Be brief.",false]`)
	holds(t, next, "input", `[
		{"type":"message","role":"user","content":[{"type":"input_text","text":"hi"}]},`+thought+`,
		{"type":"message","id":"msg_1","phase":"commentary","role":"assistant","status":"completed","content":[{"type":"output_text","text":"Looking.","annotations":[]}]},
		{"type":"function_call","id":"fc_1","call_id":"call_1","name":"bash","arguments":"{\"command\":\"ls\"}"},
		{"type":"function_call_output","call_id":"call_1","output":[{"type":"input_text","text":"a.png"},{"type":"input_image","image_url":"data:image/png;base64,cG5n","detail":"auto"}]}]`)
}

func TestResponsesLeaveOutWhatWouldBeRefused(t *testing.T) {
	got := reply(t, ask(gpt), events(`
		{"type":"response.output_item.done","item":{"type":"reasoning","id":"rs_1","summary":[{"text":"Not stored."}]}}
		{"type":"response.output_item.done","item":{"type":"function_call","id":"fc_1","call_id":"call_1","name":"bash","arguments":"{}"}}
		{"type":"response.output_item.done","item":{"type":"reasoning","id":"rs_2","summary":[],"encrypted_content":"led to nothing"}}
		{"type":"response.incomplete","response":{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"}}}`))
	equal(t, got.Truncated, true)
	holds(t, body(t, ask(gpt, got.Message, user(result("call_1", "ok")))), "input.#.[type,id]", `[["message"],["function_call"],["function_call_output"]]`)
}

func TestResponsesReadWhatComesOnlyAtTheEnd(t *testing.T) {
	const end = `{"type":"response.completed","response":{"output":[{"type":"reasoning","id":"rs_1","encrypted_content":"late"},{"type":"message","content":[{"text":"Hi."}]}]}}`
	for _, stream := range []string{end, `{"type":"response.output_item.done","item":{"type":"reasoning","id":"rs_1"}}
		{"type":"response.output_text.delta","item_id":"msg_1","delta":"Hi."}
		` + end} {
		got := reply(t, ask(gpt), events(stream))
		holds(t, body(t, ask(gpt, got.Message, user(text("ok")))), "[input.1.encrypted_content,input.2.content.0.text]", `["late","Hi."]`)
	}
}

func TestResponsesOfLlamaCppHoldEachCallOnce(t *testing.T) {
	got := reply(t, ask(gpt), events(`
		{"type":"response.output_item.added","item":{"type":"function_call","call_id":"fc_1","name":"bash","arguments":""}}
		{"type":"response.function_call_arguments.delta","item_id":"fc_1","delta":"{}"}
		{"type":"response.output_item.done","item":{"type":"function_call","call_id":"fc_1","name":"bash","arguments":"{}"}}
		{"type":"response.completed","response":{}}`))
	equal(t, len(got.Message.Parts), 1)
}

func TestResponsesReturnAnEmptyMessageWithItsText(t *testing.T) {
	got := reply(t, ask(gpt), events(`
		{"type":"response.output_item.done","item":{"type":"message","id":"msg_1","content":[{"type":"output_text","text":""}]}}
		{"type":"response.output_item.done","item":{"type":"function_call","id":"fc_1","call_id":"call_1","name":"bash","arguments":"{}"}}
		{"type":"response.completed","response":{}}`))
	holds(t, body(t, ask(gpt, got.Message, user(result("call_1", "ok")))), "input.1.content", `[{"type":"output_text","text":"","annotations":[]}]`)
}
