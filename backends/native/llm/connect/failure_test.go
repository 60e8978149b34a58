package connect_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"reins/backends/native/llm"
	"reins/backends/native/llm/connect"
	"reins/backends/native/llm/wire"
)

// api has the pieces of a stream: its start, an event with %s for text, and its end.
type api struct {
	model             llm.Model
	start, delta, end string
}

var apis = []api{
	{
		claude, events(`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`),
		events(`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"%s"}}`), events(`{"type":"message_stop"}`),
	},
	{
		gpt, "", events(`{"type":"response.output_text.delta","sequence_number":4,"item_id":"msg_0123456789","output_index":0,"content_index":0,"delta":"%s"}`),
		events(`{"type":"response.completed","response":{}}`),
	},
	{qwen, "", chatDelta, events("[DONE]")},
	{gemma, "", chatDelta, events("[DONE]")},
}

var chatDelta = events(`{"id":"chatcmpl-0123456789","object":"chat.completion.chunk","created":1,"model":"m","choices":[{"index":0,"delta":{"content":"%s"},"finish_reason":null}]}`)

func (a api) saying(text string) string { return a.start + fmt.Sprintf(a.delta, text) }

func (a api) try(t *testing.T, endpoint llm.Endpoint) error {
	_, err := connect.New(endpoint, a.model).Stream(t.Context(), ask(a.model), func(llm.Delta) {})
	return err
}

func onEach(t *testing.T, test func(*testing.T, api)) {
	for _, api := range apis {
		t.Run(api.model.ID, func(t *testing.T) { test(t, api) })
	}
}

func failsWith(t *testing.T, err error, want llm.Failure, words string) {
	t.Helper()
	var got *llm.Error
	if !errors.As(err, &got) || got.Failure != want || !strings.Contains(got.Message, words) {
		t.Errorf("got %#v, want failure %d with %q", err, want, words)
	}
}

func TestStreamsThatGoWrong(t *testing.T) {
	onEach(t, func(t *testing.T, api api) {
		for _, test := range []struct {
			stream string
			want   llm.Failure
			words  string
		}{
			{"", llm.Transient, "ended before"},
			{api.saying("Hal"), llm.Transient, "ended before"},
			{api.saying("Hal") + `data: {"type":"mess`, llm.Transient, "cut short"},
			{api.saying("Hal") + events(`{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`) + api.end, llm.Transient, "Overloaded"},
			{`{"error":{"code":402,"message":"Pay up"}}`, llm.OutOfQuota, "Pay up"},
			{"<html><title>Sign in</title></html>", llm.Rejected, "It said: Sign in"},
		} {
			failsWith(t, play(t, ask(api.model), test.stream).err, test.want, test.words)
		}
	})
}

func TestStreamsThatAreOnlyOdd(t *testing.T) {
	onEach(t, func(t *testing.T, api api) {
		long := strings.Repeat("long", 50_000)
		stream := events(`{"type":"new.kind","index":"x","delta":[1]}`) + "data:\n\n" + api.saying(long) + strings.TrimSpace(api.end)
		equal(t, reply(t, ask(api.model), strings.ReplaceAll(stream, "\n", "\r\n")).Message.Said() == long, true)
	})
}

func TestARefusalIsNotRetriedAndHidesTheKey(t *testing.T) {
	onEach(t, func(t *testing.T, api api) {
		var requests atomic.Int32
		err := api.try(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			w.Header().Set("Retry-After", "7")
			http.Error(w, `{"error":{"message":"Slow down, `+r.Header.Get("Authorization")+`"}}`, http.StatusTooManyRequests)
		}))
		equal[error](t, err, &llm.Error{Failure: llm.RateLimited, Status: 429, Message: "Slow down, Bearer [key]", RetryAfter: 7 * time.Second})
		equal(t, requests.Load(), 1)
	})
}

func TestWrongSettings(t *testing.T) {
	onEach(t, func(t *testing.T, api api) {
		server := httptest.NewServer(http.NotFoundHandler())
		failsWith(t, api.try(t, llm.Endpoint{BaseURL: server.URL}), llm.Rejected, "Nothing is served at "+server.URL)
		failsWith(t, api.try(t, llm.Endpoint{BaseURL: server.URL, Key: "two\nlines"}), llm.Unauthorized, "line break")
		failsWith(t, api.try(t, llm.Endpoint{BaseURL: "https://" + server.Listener.Addr().String()}), llm.Rejected, "No secure connection")
		server.Close()
		failsWith(t, api.try(t, llm.Endpoint{BaseURL: server.URL}), llm.Unreachable, server.Listener.Addr().String())
		failsWith(t, api.try(t, llm.Endpoint{}), llm.Rejected, "could not be sent")
	})
}

func TestARedirectIsFollowedOnlyWithinTheOrigin(t *testing.T) {
	onEach(t, func(t *testing.T, api api) {
		elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the request went elsewhere") })
		for _, target := range []string{elsewhere.BaseURL, "/moved"} {
			err := api.try(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != target {
					http.Redirect(w, r, target, http.StatusTemporaryRedirect)
					return
				}
				fmt.Fprint(w, api.saying("Hi")+api.end)
			}))
			if target == "/moved" {
				equal(t, err, nil)
			} else {
				failsWith(t, err, llm.Rejected, "redirects to "+target)
			}
		}
	})
}

func TestNothingComesFromTheEnvironment(t *testing.T) {
	stray := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the environment's address was used") })
	for _, prefix := range []string{"ANTHROPIC_", "OPENAI_"} {
		t.Setenv(prefix+"BASE_URL", stray.BaseURL)
		for _, name := range []string{"API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "PROFILE", "CUSTOM_HEADERS"} {
			t.Setenv(prefix+name, "X-Stray: stray")
		}
	}
	onEach(t, func(t *testing.T, api api) {
		keyless := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(fmt.Sprint(r.Header), "stray") || r.Header["Authorization"] != nil {
				t.Error(r.Header)
			}
			fmt.Fprint(w, api.saying("Hi")+api.end)
		})
		equal(t, api.try(t, llm.Endpoint{BaseURL: keyless.BaseURL}), nil)
	})
}

func TestAStreamThatStaysOpen(t *testing.T) {
	hanging := func(t *testing.T, stream string) llm.Endpoint {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			if stream != "" {
				fmt.Fprint(w, stream)
				w.(http.Flusher).Flush()
			}
			<-r.Context().Done()
		})
	}
	onEach(t, func(t *testing.T, api api) {
		equal(t, api.try(t, hanging(t, api.saying("Hi")+api.end)), nil)

		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		_, err := connect.New(hanging(t, api.saying("Hal")), api.model).Stream(ctx, ask(api.model), func(llm.Delta) { stop() })
		equal(t, err, context.Canceled)
	})
	for _, stream := range []string{"", apis[0].saying("Hal")} {
		client := connect.New(hanging(t, stream), claude).(*wire.Client)
		client.Patience = 30 * time.Millisecond
		_, err := client.Stream(t.Context(), ask(claude), func(llm.Delta) {})
		failsWith(t, err, llm.Transient, "sent nothing for 30ms")
	}
}

func TestOllamaIsNotSentMoreThanItHolds(t *testing.T) {
	small := llm.Model{ID: "qwen3", API: llm.Chat, Vendor: "ollama", Window: 4096}
	endpoint := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the request was sent") })
	_, err := connect.New(endpoint, small).Stream(t.Context(), ask(small, user(text(strings.Repeat("word ", 6000)))), func(llm.Delta) {})
	failsWith(t, err, llm.Overflow, "OLLAMA_CONTEXT_LENGTH")
}

func TestAReplyThatIsCutShortSaysWhy(t *testing.T) {
	for i, end := range []struct{ form, limit, refusal string }{
		{`{"type":"message_delta","delta":{"stop_reason":"%s"}}` + "\n" + `{"type":"message_stop"}`, "max_tokens", "refusal"},
		{`{"type":"response.incomplete","response":{"incomplete_details":{"reason":"%s"}}}`, "max_output_tokens", "content_filter"},
		{`{"choices":[{"finish_reason":"%s"}]}`, "length", "content_filter"},
	} {
		for _, reason := range []string{end.limit, end.refusal} {
			got := reply(t, ask(apis[i].model), apis[i].saying("Hal")+events(fmt.Sprintf(end.form, reason)))
			equal(t, []bool{got.Truncated, got.Refused}, []bool{reason == end.limit, reason == end.refusal})
		}
	}
}

func TestAPlainConnectionIsNotUsedAgain(t *testing.T) {
	clients := make(chan string, 2)
	endpoint := serve(t, func(w http.ResponseWriter, r *http.Request) {
		clients <- r.RemoteAddr
		fmt.Fprint(w, inPieces("Hi", 2))
	})
	equal(t, errors.Join(apis[2].try(t, endpoint), apis[2].try(t, endpoint)), nil)
	if first := <-clients; first == <-clients {
		t.Error("both requests came from", first)
	}
}
