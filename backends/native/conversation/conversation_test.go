package conversation

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"reins/backends/native/journal"
	"reins/backends/redact"
	"reins/thread"
)

type memory []json.RawMessage

func (m *memory) Append(entries ...json.RawMessage) (int64, error) {
	*m = append(*m, entries...)
	return m.End()
}
func (m *memory) Read(from, to int64) ([]json.RawMessage, error) { return (*m)[from-1 : to], nil }
func (m *memory) End() (int64, error)                            { return int64(len(*m)), nil }

func holding(t *testing.T, entries ...journal.Entry) *Conversation {
	c := &Conversation{store: new(memory)}
	if err := c.Add(entries...); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestMessageSentAgainIsTheLastWord(t *testing.T) {
	again := journal.Note("", "Use tabs.")
	for label, want := range map[string][]string{
		"Mode":   {"Use tabs.", "Full."},
		"":       {"Use tabs.", "Use spaces.", "Use tabs."},
		"Notice": {"Use tabs.", "Stopped.", "Use tabs."},
	} {
		c := holding(t, again, journal.Note(label, want[1]))
		err := c.Hear(nil, again.Message)
		var got []string
		for _, message := range c.Messages {
			got = append(got, message.Said())
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestCountOfAStepAloneIsNotTheContexts(t *testing.T) {
	c := holding(t, journal.Note("", "Hello."), journal.Entry{Usage: &thread.Usage{Input: 90_000}},
		journal.Entry{Step: &journal.Step{Alone: true}}, journal.Entry{Usage: &thread.Usage{Input: 2000}})
	if got := c.Tokens(); got != 90_000 {
		t.Errorf("the context is taken to hold %d tokens", got)
	}
}

func TestCutOfAKeptDiffSplitsNoKey(t *testing.T) {
	const key = "made-up-key-Zq81xw42Lm07"
	for _, shift := range []int{0, 8, 16} {
		c := holding(t, journal.Note("", "Hello."))
		patch := "+" + strings.Repeat(" ", shift) + strings.Repeat(key+" ", 800)
		if _, err := c.Record(Finished{Record: thread.ToolCall{Title: patch[:400], Diffs: []thread.FileDiff{{Patch: patch}}}}, redact.New(key)); err != nil {
			t.Fatal(err)
		}
		if kept := c.Evidence[0].Title + c.Evidence[0].Text; strings.Contains(kept, key[:15]) || strings.Contains(kept, key[12:]) {
			t.Fatalf("part of the key is kept at shift %d", shift)
		}
	}
}
