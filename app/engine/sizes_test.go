package engine_test

import (
	"strings"
	"testing"

	"reins/thread"
)

func TestOnlyTheEndsOfAnEndlessTextOrOutputAreKept(t *testing.T) {
	p := newPuppet(t)
	p.send("Go")
	p.expect("send", nil)
	text := func(size int) string { return "first" + strings.Repeat("x", size-9) + "last" }
	call := func(output string) thread.Item {
		return thread.Item{Kind: thread.ItemTool, Call: &thread.ToolCall{Kind: thread.ToolShell, Output: output}}
	}
	const mostOutput, mostText = thread.LongestOutput * 3 / 2, thread.LongestMessage * 3 / 2
	p.host.Emit(thread.ItemChanged{Key: "whole", Item: call(text(mostOutput))})
	p.host.Emit(thread.ItemChanged{Key: "at once", Item: call(text(mostOutput + 1))})
	p.host.Emit(thread.ItemChanged{Key: "streamed", Item: call("")})
	p.host.Emit(thread.TextAdded{Key: "streamed", Text: text(mostOutput + 1)})
	p.host.Emit(thread.ItemChanged{Key: "reply", Item: thread.Item{Kind: thread.ItemAssistant, Streaming: true}})
	p.host.Emit(thread.TextAdded{Key: "reply", Text: text(mostText + 1)})
	p.host.Emit(completed)
	p.until("the turn's end", func(s thread.Snapshot) bool { return s.Thread.Status == thread.StatusIdle })
	for i, size := range []int{mostOutput, thread.LongestOutput, thread.LongestOutput, thread.LongestMessage} {
		item, err := p.store.Item(id, int64(i+2))
		p.must(err)
		kept := item.Text
		if item.Call != nil {
			kept = item.Call.Output
		}
		if len(kept)>>10 != size>>10 || strings.Contains(kept, "was not kept") != (i > 0) || !strings.HasPrefix(kept, "first") || !strings.HasSuffix(kept, "last") {
			t.Errorf("item %d has %d bytes, want about %d with both ends", item.Seq, len(kept), size)
		}
	}
}
