package wire

import (
	"net/http"
	"testing"
	"time"

	"reins/backends/native/llm"
)

func TestClassify(t *testing.T) {
	said := func(kind, message string) string {
		return string(JSON(map[string]any{"error": map[string]string{"type": kind, "message": message}}))
	}
	invalid := func(message string) string { return said("invalid_request_error", message) }
	geminiQuota := func(id string) string {
		return `[{"error":{"code":429,"message":"You exceeded your current quota, please check your plan and billing details.","status":"RESOURCE_EXHAUSTED",
			"details":[{"violations":[{"quotaId":"` + id + `"}]},{"retryDelay":"34s"}]}}]`
	}
	type response struct {
		status int
		body   string
	}
	for want, responses := range map[llm.Failure][]response{
		llm.Overflow: {
			{400, invalid("prompt is too long: 213462 tokens > 200000 maximum")},
			{400, invalid("input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000")},
			{0, `{"type":"response.failed","response":{"error":{"code":"context_length_exceeded","message":"Your input exceeds the context window of this model."}}}`},
			{400, `{"error":{"code":400,"message":"This endpoint's maximum context length is 8192 tokens. However, you requested 9000 (8000 of text input, 1000 of image input)."}}`},
			{500, said("server_error", "the request exceeds the available context size, try increasing it")},
			{400, `[{"error":{"code":400,"message":"The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)."}}]`},
			{400, `{"error":"The number of tokens to keep from the initial prompt is greater than the context length."}`},
			{0, `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"{\"error\":{\"message\":\"prompt is too long\"}}"}}}`},
			{400, ""}, {413, "<html><title>413 Request Entity Too Large</title></html>"},
		},
		llm.OutOfQuota: {
			{429, said("insufficient_quota", "You exceeded your current quota.")}, {402, `{"error":{"message":"This request requires more credits"}}`},
			{400, invalid("Your credit balance is too low to access the Anthropic API.")}, {429, geminiQuota("GenerateRequestsPerDayPerProjectPerModel")},
			{429, `{"error":{"type":"rate_limit_error","message":"No more.","details":{"error_code":"enforced_spend_limit_reached"}}}`},
			{429, said("tokens", "Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 50000.")},
		},
		llm.RateLimited: {
			{429, ""}, {429, said("", "Too many tokens, please wait.")}, {429, geminiQuota("GenerateRequestsPerMinutePerProjectPerModel")},
			{0, `{"type":"error","code":"rate_limit_exceeded","message":"Slow down."}`},
		},
		llm.Transient: {
			{529, said("overloaded_error", "Overloaded")}, {0, said("overloaded_error", "Overloaded")}, {502, "<html>Bad gateway <img></html>"}, {408, ""},
			{503, said("unavailable_error", "Loading model")}, {500, said("api_error", "Internal server error")}, {0, `{"choices":[{"error":{"code":502,"message":"Gone"}}]}`},
			{500, said("api_error", "error parsing tool call: raw='{\"path\":\"image.png'")},
		},
		llm.Unauthorized: {{401, ""}, {403, said("permission_error", "No.")}, {400, `[{"error":{"message":"API key not valid. Please pass a valid API key."}}]`}},
		llm.NoSuchModel: {
			{404, said("not_found_error", "model: claude-9")}, {404, said("api_error", `model "llama3.2-vision" not found, try pulling it first`)},
			{404, said("api_error", `model "qwen-image" not found, try pulling it first`)}, {400, said("", "x/y is not a valid model ID")},
		},
		llm.NoToolAPI: {
			{500, said("server_error", "tools param requires --jinja flag")}, {400, said("api_error", "registry.ollama.ai/library/gemma3:latest does not support tools")},
			{404, said("", "No endpoints found that support tool use.")}, {400, `{"object":"error","message":"\"auto\" tool choice requires --enable-auto-tool-choice"}`},
		},
		llm.BadImage: {
			{400, invalid("messages.0.content.1.image.source.base64: image exceeds 5 MB maximum")}, {404, said("", "No endpoints found that support image input")},
			{500, said("server_error", "image input is not supported - hint: you may need to provide the mmproj")},
		},
		llm.StaleReasoning: {
			{400, invalid("messages.1.content.0: Invalid `signature` in `thinking` block")}, {400, invalid("The encrypted content gAAA could not be verified.")},
			{400, invalid("Item 'fc_1' of type 'function_call' was provided without its required 'reasoning' item: 'rs_1'.")}, {400, said("", "Corrupted thought signature.")},
		},
		llm.Rejected: {
			{400, invalid("tools.3.input_schema: oneOf is not supported")}, {400, invalid("Invalid schema for function 'get_image'")}, {404, "404 page not found"},
			{0, invalid("No.")}, {403, said("", "Your input was flagged")}, {422, `{"detail":[{"msg":"Extra inputs are not permitted","input":"prompt is too long"}]}`},
			{400, invalid("Unsupported value: 'reasoning.effort' is not supported with this model.")},
		},
	} {
		for _, response := range responses {
			if got := Classify(response.status, nil, []byte(response.body)); got.Failure != want || got.Message == "" || got.Message[0] == '{' {
				t.Errorf("%d %s\nis %+v, want failure %d", response.status, response.body, *got, want)
			}
		}
	}
}

func TestRetryAfter(t *testing.T) {
	for _, test := range []struct {
		header http.Header
		body   string
		want   time.Duration
	}{
		{http.Header{"Retry-After-Ms": {"250"}, "Retry-After": {"1"}}, "", 250 * time.Millisecond},
		{http.Header{"Retry-After": {"1.5"}}, "", 1500 * time.Millisecond},
		{http.Header{"Retry-After": {"Mon, 02 Jan 2006 15:04:05 GMT"}}, "", 0},
		{http.Header{"Retry-After": {"soon"}}, "", 0},
		{nil, `{"error":{"message":"Please try again in 1m2.5s. Visit"}}`, 62500 * time.Millisecond},
		{nil, `{"error":{"details":[{},{"retryDelay":"34s"}]}}`, 34 * time.Second},
	} {
		if got := Classify(429, test.header, []byte(test.body)).RetryAfter; got != test.want {
			t.Errorf("%v %s: waits %s, want %s", test.header, test.body, got, test.want)
		}
	}
	date := http.Header{"Retry-After": {time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)}}
	if got := Classify(429, date, nil).RetryAfter; got.Round(time.Hour) != time.Hour {
		t.Errorf("waits %s for a date in an hour", got)
	}
}

func TestOnlyALocalModelGetsLongPatience(t *testing.T) {
	for _, test := range []struct {
		vendor, address string
		minutes         time.Duration
	}{{"anthropic", "http://localhost:1", 5}, {"", "https://example.com/v1", 5}, {"", "http://[::1]:1/v1", 30}, {"ollama", "http://box/v1", 30}} {
		if got := patience(llm.Endpoint{BaseURL: test.address}, llm.Model{Vendor: test.vendor}); got != test.minutes*time.Minute {
			t.Errorf("%+v: %s", test, got)
		}
	}
}
