// Package toolstest runs a tool of the built-in harness in a temporary workspace, with no model and no engine.
package toolstest

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/redact"
	"reins/thread"
)

// Bench is a workspace and its host.
type Bench struct {
	*tools.Workspace
	// Answer decides each call. By default it allows.
	Answer func(backends.Proposal) thread.Answer

	t         testing.TB
	mu        sync.Mutex
	seen      map[string]string
	events    []thread.Event
	proposals []backends.Proposal
}

// New makes an empty workspace in a scratch home folder.
func New(t testing.TB) *Bench {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	b := &Bench{t: t, seen: map[string]string{}, Answer: func(backends.Proposal) thread.Answer { return thread.Answer{Accept: true} }}
	home := filepath.Join(root, "home")
	b.Workspace = &tools.Workspace{
		Place: backends.Place{Dir: filepath.Join(home, "project"), Env: []string{"HOME=" + home, "PATH=/usr/bin:/bin"}, Trusted: true},
		Temp:  filepath.Join(root, "temp"), Host: host{bench: b}, Redactor: redact.New(),
		Seen: func(path string) string { return b.seen[path] },
	}
	for _, dir := range []string{b.Dir, b.Temp} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return b
}

// Run calls the tool of that name with arguments that encode as JSON, and ends the call as the harness would.
func (b *Bench) Run(ctx context.Context, set []tools.Tool, name string, arguments any) (tools.Result, error) {
	b.t.Helper()
	input, err := json.Marshal(arguments)
	i := slices.IndexFunc(set, func(tool tools.Tool) bool { return tool.Name == name })
	if err != nil || i < 0 {
		b.t.Fatalf("no call of %s can be made: %v", name, err)
	}
	call := tools.NewCall(b.Workspace, name+string(input), 0, name, string(input))
	result, err := set[i].Run(ctx, call)
	if !result.Background {
		call.End(result, err)
	}
	maps.Copy(b.seen, result.Seen)
	return result, err
}

// Events returns all that was emitted so far.
func (b *Bench) Events() []thread.Event {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.events)
}

// Proposals returns the calls that were judged so far.
func (b *Bench) Proposals() []backends.Proposal {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.proposals)
}

// host has no user to question.
type host struct {
	backends.Host
	bench *Bench
}

func (h host) Emit(event thread.Event) {
	h.bench.mu.Lock()
	defer h.bench.mu.Unlock()
	h.bench.events = append(h.bench.events, event)
}

func (h host) Decide(_ context.Context, proposal backends.Proposal) (thread.Answer, error) {
	h.bench.mu.Lock()
	h.bench.proposals = append(h.bench.proposals, proposal)
	h.bench.mu.Unlock()
	return h.bench.Answer(proposal), nil
}

func (h host) Keep(name string, image []byte) (thread.Attachment, error) {
	return thread.Attachment{Name: name, Size: int64(len(image)), Image: true}, nil
}

func (h host) Seq(string) int64 { return 1 }
