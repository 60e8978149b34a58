package run

import (
	"strings"
	"testing"

	"reins/thread"
)

func TestAToolThatIsItsOwnTitleIsNamedOnce(t *testing.T) {
	call := thread.ToolCall{Kind: thread.ToolMCP, Name: "demo/ping", Title: "demo/ping", Outcome: thread.OutcomeFailed}
	if note := callNote(call); note != "✗ Use demo/ping (failed)" {
		t.Errorf("got the note %q", note)
	}
	if prompt := approvalPrompt(thread.Approval{Call: call}); !strings.HasPrefix(prompt, "Use demo/ping\n") {
		t.Errorf("got the prompt %q", prompt)
	}
}
