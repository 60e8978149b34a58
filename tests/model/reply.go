package model

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// api is one provider's wire format, with the tools of the harness that speaks it.
type api interface {
	parse(r *http.Request) (Request, error)
	// translate turns steps into replies; a step may take several. Before is the conversation ahead of the marker.
	translate(steps []Step, request Request, before []Entry) []reply
	limitHeaders(limit Limit) map[string]string
	errorBody(failure Failure) object
	write(out *stream, request Request)
}

type object = map[string]any

// reply is a step with its calls in one harness's terms.
type reply struct {
	Step
	calls []toolCall
}

type toolCall struct {
	name string
	// input is JSON arguments, or a string for a free-form tool.
	input any
}

func saying(text string) reply { return reply{Step: Step{Say: text}} }

func (r reply) usage() Usage { return *cmp.Or(r.Usage, &Usage{Input: 100, Output: 10}) }

func (m *Model) serve(api api) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, err := api.parse(r)
		if err = cmp.Or(err, request.check()); err != nil {
			request.Refused = err.Error()
		}
		reply, attempt := m.choose(request, api)
		if reply.Limit != nil {
			for name, value := range api.limitHeaders(*reply.Limit) {
				w.Header().Set(name, value)
			}
		}
		if fail := reply.Fail; fail != nil && (fail.Times == 0 || attempt < fail.Times) {
			writeFailure(w, api, *fail)
			return
		}
		if reply.Gate != "" && !m.Gate(reply.Gate).pass(r.Context()) {
			return
		}
		api.write(&stream{reply: reply, model: m, ctx: r.Context(), w: w, cut: attempt < reply.Cut}, request)
	}
}

func writeFailure(w http.ResponseWriter, api api, failure Failure) {
	failure.Message = cmp.Or(failure.Message, "Scripted failure")
	if failure.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(failure.RetryAfter))
	}
	writeJSON(w, failure.Status, api.errorBody(failure))
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// stream sends one reply as server-sent events. It ends the handler, by
// http.ErrAbortHandler, when the reply is cut or the caller has hung up.
type stream struct {
	reply
	model *Model
	ctx   context.Context
	w     http.ResponseWriter
	cut   bool
}

func (s *stream) event(kind string, fields object) {
	fields["type"] = kind
	s.w.Header().Set("Content-Type", "text/event-stream")
	_, _ = fmt.Fprintf(s.w, "event: %s\ndata: %s\n\n", kind, encode(fields))
	if http.NewResponseController(s.w).Flush() != nil {
		panic(http.ErrAbortHandler)
	}
}

var gateInText = regexp.MustCompile(`\{\{gate:(.+?)\}\}`)

func withoutGates(text string) string { return gateInText.ReplaceAllString(text, "") }

// deltas passes the text to send piece by piece, at the step's pace and through its gates.
func (s *stream) deltas(text string, send func(delta string)) {
	gates := gateInText.FindAllStringSubmatch(text, -1)
	for i, part := range gateInText.Split(text, -1) {
		for _, delta := range s.split(part) {
			time.Sleep(time.Duration(s.PaceMs) * time.Millisecond)
			send(delta)
			if s.cut {
				panic(http.ErrAbortHandler)
			}
		}
		if i < len(gates) && !s.model.Gate(gates[i][1]).pass(s.ctx) {
			panic(http.ErrAbortHandler)
		}
	}
}

func (s *stream) split(text string) []string {
	if s.Chunk <= 0 {
		return slices.DeleteFunc(strings.SplitAfter(text, " "), func(word string) bool { return word == "" })
	}
	var chunks []string
	for chunk := range slices.Chunk([]rune(text), s.Chunk) {
		chunks = append(chunks, string(chunk))
	}
	return chunks
}

// blocks is content that an API takes either as a list of blocks or as one string.
type blocks[Block any] []Block

func (b *blocks[Block]) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = fmt.Appendf(nil, `[{"type":"text","text":%s}]`, data)
	}
	return json.Unmarshal(data, (*[]Block)(b))
}

// wireStatus is how both APIs' harnesses spell a checklist status.
var wireStatus = map[string]string{"pending": "pending", "active": "in_progress", "done": "completed"}

func (q Question) wire() object {
	var options []object
	for _, label := range q.Options {
		options = append(options, object{"label": label, "description": "Go with " + label})
	}
	return object{"header": cmp.Or(q.Header, "Question"), "question": q.Text, "options": options}
}

func (t Tool) call() toolCall {
	if t.Input == nil {
		return toolCall{t.Name, object{}}
	}
	return toolCall{t.Name, t.Input}
}
