package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

// line has the fields of every kind of line that --json prints.
type line struct {
	Type, Thread, Status, Text  string
	ID, Title, Project, Backend string
	Name, Detail, Remedy        string
	OK                          bool
	Item                        *thread.Item
	Error                       *thread.Problem
}

func linesOf(t *testing.T, output rig.Output) (lines []line) {
	t.Helper()
	for text := range strings.Lines(output.Stdout) {
		var parsed line
		if err := json.Unmarshal([]byte(text), &parsed); err != nil {
			t.Fatalf("%v in %+v", err, output)
		}
		lines = append(lines, parsed)
	}
	return lines
}

func resultOf(t *testing.T, output rig.Output) line {
	t.Helper()
	lines := linesOf(t, output)
	if len(lines) == 0 || lines[len(lines)-1].Type != "result" {
		t.Fatalf("the last line is no result: %+v", output)
	}
	return lines[len(lines)-1]
}

// expect checks the exit code, and that each text is on one of the two streams.
func expect(t *testing.T, output rig.Output, code int, texts ...string) rig.Output {
	t.Helper()
	if output.Code != code {
		t.Fatalf("want exit code %d: %+v", code, output)
	}
	for _, text := range texts {
		if !strings.Contains(output.Stdout+output.Stderr, text) {
			t.Errorf("want %q: %+v", text, output)
		}
	}
	return output
}
