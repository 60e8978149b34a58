package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Body returns the request as it was sent.
func (r Request) Body() string { return strings.Join(r.body, "") }

// recordLocked keeps a request. Its memory is mostly that of the requests before it.
func (m *Model) recordLocked(request Request, body string) {
	share := func(text string) string {
		kept, known := m.shared[text]
		if !known {
			kept = strings.Clone(text)
			m.shared[kept] = kept
		}
		return kept
	}
	for piece := range strings.SplitAfterSeq(body, "},{") {
		request.body = append(request.body, share(piece))
	}
	for i := range request.Entries {
		request.Entries[i].Text = share(request.Entries[i].Text)
	}
	m.requests = append(m.requests, request)
}

// Extends fails unless a prompt cache would find the whole of an earlier request at the start of this
// one. It compares the bytes of the model, system prompt, tools and messages, less their cache markers.
func (r Request) Extends(earlier Request) error {
	was, err := earlier.cached()
	now, nowErr := r.cached()
	if err := errors.Join(err, nowErr); err != nil {
		return err
	}
	if len(now) < len(was) {
		return fmt.Errorf("the request has %d parts, and the one before had %d", len(now), len(was))
	}
	for i := range was {
		if was[i] != now[i] {
			return fmt.Errorf("part %d of the request has changed\nwas: %.2000s\nnow: %.2000s", i, was[i], now[i])
		}
	}
	return nil
}

// cached lists a request's parts in the order in which they are cached.
func (r Request) cached() ([]string, error) {
	var body struct {
		Model, Tools, System, Instructions json.RawMessage
		Messages, Input                    []json.RawMessage
	}
	if err := json.Unmarshal(withoutCacheMarkers([]byte(r.Body())), &body); err != nil {
		return nil, err
	}
	parts := []string{string(body.Model), string(body.Tools), string(body.System), string(body.Instructions)}
	for _, raw := range append(body.Messages, body.Input...) {
		var message struct {
			Role    string
			Content []json.RawMessage
		}
		// Anthropic joins the messages of one role, so a message may grow.
		if r.API != Messages || json.Unmarshal(raw, &message) != nil {
			parts = append(parts, string(raw))
			continue
		}
		for _, block := range message.Content {
			parts = append(parts, message.Role+string(block))
		}
	}
	return parts, nil
}

// tokens is the request's size at four bytes a token, with a thousand for an image.
func (r Request) tokens() int {
	size := r.Bytes
	for _, image := range r.Texts(Image) {
		size += 4000 - len(image)
	}
	return size / 4
}
