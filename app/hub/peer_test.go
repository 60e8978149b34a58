package hub

import (
	"encoding/json"
	"strings"
	"testing"

	"reins/app/api"
	"reins/thread"
)

func TestLongTextIsLeftOutOnlyIfTheClientHasJustHadIt(t *testing.T) {
	var hub Hub
	peer := hub.Join()
	long := strings.Repeat("word ", longText)
	put := func(text string) { hub.PublishThread("t", thread.Change{Item: &thread.Item{Seq: 1, Text: text}}) }
	expect := func(when, text string, same bool) {
		t.Helper()
		frames, _ := peer.Take()
		var last api.Frame
		if err := json.Unmarshal(frames[len(frames)-1], &last); err != nil {
			t.Fatal(err)
		}
		if item := last.Item(); last.To != "t" || item.Seq != 1 || item.Text != text || last.SameText != same {
			t.Errorf("%s: got %d bytes of text, SameText %v", when, len(item.Text), last.SameText)
		}
	}
	peer.Subscribe("t", api.Frame{})
	put(long)
	expect("at first", long, false)
	put(long)
	expect("on a repeat", "", true)
	put(long)
	expect("on a second repeat", "", true)
	put("Other.")
	put(long)
	expect("after another item", long, false)

	huge := strings.Repeat("x", mostBehind)
	put(huge)
	put(huge)
	peer.Subscribe("t", api.Frame{})
	put(huge)
	expect("after falling behind", huge, false)
}
