package native

import "testing"

func TestStreamedKeyIsHiddenWhereverItIsSplit(t *testing.T) {
	const text, want = "a sk-sk-0123456789 b", "a sk-" + hiddenKey + " b"
	for split := range len(text) {
		guard := &keyGuard{held: map[string]string{}}
		guard.learn([]string{"sk-0123456789", "b"})
		if got := guard.hideStreamed("item", text[:split]) + guard.hideStreamed("item", text[split:]); got != want {
			t.Errorf("split at %d: %q, want %q", split, got, want)
		}
	}
}
