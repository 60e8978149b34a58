package compaction

import (
	"fmt"
	"slices"
	"strings"

	"reins/backends/native/journal"
	"reins/thread"
)

const (
	testOutput = "test"
	failure    = "error"
	change     = "diff"

	longestDiff = 8 << 10
)

// mostKept is how many of the latest of each kind outlive a compaction.
var mostKept = map[string]int{testOutput: 2, failure: 3, change: 6}

var runsTests = thread.Pattern(`\b(go|cargo|npm|pnpm|yarn|bun|deno|make|just|mix|swift|dotnet|zig|mvn|gradlew?|rake|rails|playwright)\b[^|;&\n]*\b(test|check)|\b(pytest|unittest|vitest|jest|mocha|rspec|phpunit|ctest|tox)\b|--test\b`)

// EvidenceOf returns what a compaction may keep of a call, or nil. Only a diff has a text of its own.
// Texts are redacted before their last cut, which could split a secret.
func EvidenceOf(call thread.ToolCall, failed bool, item int64, redact func(string) string) *journal.Evidence {
	evidence := &journal.Evidence{Item: item}
	switch {
	case call.Kind == thread.ToolShell && call.ExitCode != nil && runsTests().MatchString(call.Title):
		evidence.Kind = testOutput
	case failed:
		evidence.Kind = failure
	case len(call.Diffs) > 0:
		evidence.Kind = change
		for _, diff := range call.Diffs {
			evidence.Text += fmt.Sprintf("%s %s\n%s", diff.Change, diff.Path, diff.Patch)
		}
		evidence.Text = thread.Ends(redact(thread.Ends(evidence.Text, 4*longestDiff, recallGap(item))), longestDiff, recallGap(item))
	default:
		return nil
	}
	evidence.Title = call.Name + " " + thread.Headline(redact(call.Title), 200)
	return evidence
}

func recallGap(item int64) string { return fmt.Sprintf("recall item %d has the rest", item) }

// latest keeps the newest few of each kind, oldest first. A command that was run again counts once.
func latest(all []journal.Evidence) (kept []journal.Evidence) {
	count := map[string]int{}
	for _, evidence := range slices.Backward(all) {
		superseded := evidence.Kind != change && slices.ContainsFunc(kept, func(newer journal.Evidence) bool { return newer.Title == evidence.Title })
		if !superseded && count[evidence.Kind] < mostKept[evidence.Kind] {
			count[evidence.Kind]++
			kept = append(kept, evidence)
		}
	}
	slices.Reverse(kept)
	return kept
}

func quoteEvidence(all []journal.Evidence, budget int) string {
	texts := make([]string, len(all))
	for i, evidence := range all {
		texts[i] = evidence.Text
	}
	limit := fairShare(texts, budget)
	var quoted strings.Builder
	for _, evidence := range all {
		fmt.Fprintf(&quoted, "%s, item %d, from %s:\n%s", evidence.Kind, evidence.Item, evidence.Title, thread.Fenced(thread.Ends(evidence.Text, limit, recallGap(evidence.Item))))
	}
	return quoted.String()
}
