package compaction

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reins/backends/native/journal"
	"reins/backends/native/llm"
)

func TestTheRecordToSummarizeHoldsAHandoffButNoNote(t *testing.T) {
	asked := &llm.Message{Role: llm.User, Parts: []llm.Part{
		{Kind: llm.Text, Label: journal.BackgroundLabel, Text: "The goal is marzipan."},
		{Kind: llm.Text, Text: "Go on."},
	}}
	got := transcript(&journal.Context{Messages: []*llm.Message{journal.Note("Mode", "Take care.").Message, asked}}, 10_000)
	if want := "\nuser: The goal is marzipan.\nuser: Go on."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongestWordsAreCutFirst(t *testing.T) {
	words := []string{"Fix the build.", "start" + strings.Repeat(" log", 5000) + " end", strings.Repeat("Be careful. ", 50)}
	if got := fit(words, 30_000); !slices.Equal(got, words) {
		t.Errorf("words that fit were changed: %.100q", got)
	}
	got := fit(words, 3000)
	if len(got) != 3 || got[0] != words[0] || got[2] != words[2] || len(got[1]) > 2500 || !strings.HasPrefix(got[1], "start") || !strings.HasSuffix(got[1], "end") {
		t.Errorf("got %q", got)
	}
}

func TestFirstAndNewestWordsOutlastTheRest(t *testing.T) {
	var words []string
	for i := range 1000 {
		words = append(words, fmt.Sprintf("Message number %04d.", i))
	}
	got := fit(words, 2000)
	if got[0] != words[0] || !strings.Contains(got[1], "recall") || !slices.Equal(got[2:], words[900:]) {
		t.Errorf("got %q", got)
	}
}
