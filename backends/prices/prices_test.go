package prices

import (
	"testing"

	"reins/thread"
)

func TestEstimate(t *testing.T) {
	const million = 1_000_000
	for _, test := range []struct {
		model string
		usage thread.Usage
		cost  float64
	}{
		{"gpt-5.5", thread.Usage{Input: million, Output: million}, 35},
		{"gpt-5.5", thread.Usage{CacheRead: million}, 0.5},
		{"gpt-5.5", thread.Usage{CacheWrite: million}, 5},
		{"gpt-5.6-sol", thread.Usage{CacheRead: million}, 0.5},
		{"gpt-5.6-sol", thread.Usage{CacheWrite: million}, 6.25},
		{"gpt-5.5-pro", thread.Usage{CacheRead: million}, 30},
	} {
		want := test.usage
		want.CostUSD, want.Estimated = test.cost, true
		if got := Estimate("openai", test.model, test.usage); got != want {
			t.Errorf("%s: got %+v, want %+v", test.model, got, want)
		}
	}
}

func TestUnknownModelIsUnpriced(t *testing.T) {
	got := Estimate("openai", "gpt-5.5-unheard-of", thread.Usage{Input: 7})
	if want := (thread.Usage{Input: 7, Unpriced: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
