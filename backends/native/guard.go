package native

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/rawcall"
	"reins/backends/redact"
	"reins/thread"
)

const hiddenKey = "[API key hidden]"

// keyGuard is a host to which no provider's key passes, whatever a tool has come across.
type keyGuard struct {
	backends.Host

	mu   sync.Mutex
	keys []string
	// held is, by item, the end of a streamed text that may be the start of a key.
	held map[string]string
}

// learn adds keys, and returns all that are known if any was new.
func (g *keyGuard) learn(keys []string) (all []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, key := range keys {
		if len(key) >= redact.ShortestLiteral && !slices.Contains(g.keys, key) {
			g.keys = append(g.keys, key)
			all = slices.Clip(g.keys)
		}
	}
	return all
}

func (g *keyGuard) hideLocked(texts ...*string) {
	for _, text := range texts {
		for _, key := range g.keys {
			*text = strings.ReplaceAll(*text, key, hiddenKey)
		}
	}
}

func (g *keyGuard) hideCall(key string, call *thread.ToolCall) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.held, key)
	g.hideLocked(&call.Title, &call.Description, &call.URL, &call.Input, &call.Output)
	call.Diffs = slices.Clone(call.Diffs)
	for i := range call.Diffs {
		g.hideLocked(&call.Diffs[i].Patch)
	}
}

// hideStreamed returns as much of a stream as is sure to hold no part of a key.
func (g *keyGuard) hideStreamed(item, more string) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	text := g.held[item] + more
	g.hideLocked(&text)
	safe := len(text)
	for _, key := range g.keys {
		for start := max(0, len(text)-len(key)+1); start < safe; start++ {
			if strings.HasPrefix(key, text[start:]) {
				safe = start
			}
		}
	}
	g.held[item] = text[safe:]
	return text[:safe]
}

func (g *keyGuard) Emit(event thread.Event) {
	switch e := event.(type) {
	case thread.TextAdded:
		e.Text = g.hideStreamed(e.Key, e.Text)
		event = e
	case thread.RawKnown:
		g.mu.Lock()
		g.hideLocked(&e.Raw)
		g.mu.Unlock()
		e.Raw = rawcall.Of([]byte(gjson.Get(e.Raw, "request").Raw), []byte(gjson.Get(e.Raw, "result").Raw))
		event = e
	case thread.ItemChanged:
		if e.Item.Call != nil {
			g.hideCall(e.Key, e.Item.Call)
		}
	}
	g.Host.Emit(event)
}

func (g *keyGuard) Decide(ctx context.Context, proposal backends.Proposal) (thread.Answer, error) {
	g.hideCall(proposal.Key, &proposal.Call)
	return g.Host.Decide(ctx, proposal)
}
