package model

import (
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// Model is a running scripted model. Its methods may be called concurrently.
type Model struct {
	// URL is the Anthropic base URL. OpenAI's is URL + "/v1".
	URL    string
	server *httptest.Server
	clocks clocks

	mu       sync.Mutex // covers the fields below and each script's attempts
	scripts  map[string]*registered
	gates    map[string]*Gate
	requests []Request
	// shared holds one copy of each text in the requests, as each repeats most of the last.
	shared   map[string]string
	director Director
}

// Director makes up the script for a prompt that has no marker. It is asked at every request, one
// at a time, so it can branch on what has happened. The prompt is request.Entries[prompt].
type Director func(request Request, prompt int) Script

type registered struct {
	Script
	// attempts counts the requests for each reply.
	attempts map[int]int
	// reached is the number of replies that the newest request for a step had, or led to.
	reached int
}

// Start serves a model on a free loopback port.
func Start() *Model {
	m := &Model{scripts: map[string]*registered{}, gates: map[string]*Gate{}, shared: map[string]string{}}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/messages", m.serve(messagesAPI{}))
	mux.HandleFunc("POST /v1/messages/count_tokens", countTokens)
	mux.Handle("POST /v1/responses", m.serve(responsesAPI{}))
	mux.Handle("POST /v1/chat/completions", m.serve(chatAPI{}))
	mux.Handle("POST /v1beta/models/{call}", googleCalls(m.serve(googleAPI{})))
	mux.HandleFunc("POST /v1/images/generations", generateImage)
	mux.HandleFunc("GET /v1/models", listModels)
	m.routeControl(mux)
	m.server = httptest.NewServer(mux)
	m.URL = m.server.URL
	return m
}

// Close cuts every connection and stops serving.
func (m *Model) Close() {
	_ = m.server.Config.Close()
}

// Script registers the steps and returns a new marker to put in a prompt. It panics if they are no valid script.
func (m *Model) Script(steps ...Step) string {
	marker, err := m.Register(Script{Steps: steps})
	if err != nil {
		panic(err)
	}
	return marker
}

// Register adds a script, or replaces the one with its marker, and returns the marker.
func (m *Model) Register(script Script) (string, error) {
	err := script.check()
	if err != nil {
		return "", err
	}
	if script.Steps, err = m.registerSubagents(script.Steps); err != nil {
		return "", err
	}
	if script.Marker == "" {
		script.Marker = "[" + newID("script") + "]"
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts[script.Marker] = &registered{Script: script, attempts: map[int]int{}}
	return script.Marker, nil
}

// registerSubagents returns a copy of the steps in which every subagent has a marker.
func (m *Model) registerSubagents(steps []Step) (_ []Step, err error) {
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		if step.Calls, err = m.registerSubagents(step.Calls); err != nil {
			return nil, err
		}
		if step.Subagent == nil {
			continue
		}
		step.Subagent = new(*step.Subagent)
		if step.Subagent.Marker, err = m.Register(Script{Marker: step.Subagent.Marker, Steps: step.Subagent.Steps}); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// Direct hands unscripted prompts to a director.
func (m *Model) Direct(director Director) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.director = director
}

// Requests returns, oldest first, the requests that played a script's steps. With an empty marker it returns every request.
func (m *Model) Requests(marker string) []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(append([]Request{}, m.requests...), func(request Request) bool {
		return marker != "" && (request.Marker != marker || request.Purpose != ForTurn)
	})
}

// Refusals returns why each refused request was refused.
func (m *Model) Refusals() []string {
	var reasons []string
	for _, request := range m.Requests("") {
		if request.Refused != "" {
			reasons = append(reasons, request.Refused)
		}
	}
	return reasons
}

func newID(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()[:12]) }
