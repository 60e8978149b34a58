package model

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// api is one provider's wire format, whichever harness speaks it.
type api interface {
	parse(r *http.Request, data []byte) (Request, error)
	limitHeaders(limit Limit) map[string]string
	overflow(tokens, window int) Failure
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

// rawArguments are sent as they are.
type rawArguments string

func (c toolCall) arguments() string {
	if raw, ok := c.input.(rawArguments); ok {
		return string(raw)
	}
	return encode(c.input)
}

func saying(text string) reply { return reply{Step: Step{Say: text}} }

func (r reply) fails(attempt int) bool {
	return r.Fail != nil && (r.Fail.Times == 0 || attempt < r.Fail.Times)
}

func (r reply) usage() Usage { return *cmp.Or(r.Usage, &Usage{Input: 100, Output: 10}) }

func (m *Model) serve(api api) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		request, err := api.parse(r, data)
		request = request.withTextTools()
		request.Purpose, request.Bytes = cmp.Or(request.Purpose, request.purpose()), len(data)
		request.Session = cmp.Or(request.Session, request.opening())
		if err = cmp.Or(err, request.check()); err != nil {
			request.Refused = err.Error()
		}
		reply, attempt := m.choose(request, string(data), api)
		if reply.Limit != nil {
			for name, value := range api.limitHeaders(*reply.Limit) {
				w.Header().Set(name, value)
			}
		}
		if reply.fails(attempt) {
			if request.openCode() && reply.Fail.RetryAfter == 0 { // Its own pauses add up to a minute, and cannot be configured.
				w.Header().Set("Retry-After-Ms", "1")
			}
			writeFailure(w, api, *reply.Fail)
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
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(text.String(), "\n")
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
	s.send("event: " + kind + "\ndata: " + encode(fields))
}

func (s *stream) send(lines string) {
	s.w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(s.w, lines+"\n\n")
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
			if s.Clock != "" {
				s.model.clocks.tick(s.Clock)
			}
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

// halves splits a call's arguments in two deltas.
func halves(text string) []string {
	runes := []rune(text)
	return []string{string(runes[:len(runes)/2]), string(runes[len(runes)/2:])}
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
	switch data[0] {
	case '"':
		data = fmt.Appendf(nil, `[{"type":"text","text":%s}]`, data)
	case '{': // The error of a search.
		data = fmt.Appendf(nil, `[%s]`, data)
	}
	return json.Unmarshal(data, (*[]Block)(b))
}

// wireStatus is how Claude Code and Codex spell a checklist status.
var wireStatus = map[string]string{"pending": "pending", "active": "in_progress", "done": "completed"}

func (q Question) wire() object {
	var options []object
	for _, label := range q.Options {
		options = append(options, object{"label": label, "description": "Go with " + label})
	}
	return object{"header": cmp.Or(q.Header, "Question"), "question": q.Text, "options": options}
}

func (t Tool) call() toolCall {
	if t.Raw != "" {
		return toolCall{t.Name, rawArguments(t.Raw)}
	}
	if t.Input == nil {
		return toolCall{t.Name, object{}}
	}
	return toolCall{t.Name, t.Input}
}
