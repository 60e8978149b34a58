package setback

import (
	"testing"
	"time"

	"reins/thread"
)

func TestOnlyRefusalsOfTheHistoryPoisonASession(t *testing.T) {
	for message, want := range map[string]bool{
		"messages.0.content.1.image.source.base64: image exceeds 5 MB maximum": true,
		"The image data you provided does not represent a valid image.":        true,
		"No tool output found for function call call_1.":                       true,
		"messages.3.content.0: Invalid `signature` in `thinking` block":        true,
		"The model `gpt-image-1` does not exist.":                              false,
		"Overloaded": false,
	} {
		problem := &thread.Problem{Code: thread.ProblemModel, Detail: message}
		if Explain(problem, nil); want != (problem.Code == thread.ProblemPoisoned) {
			t.Errorf("%q is %s", message, problem.Code)
		}
	}
}

func TestALimitEndsWithTheLastOfTheFullWindows(t *testing.T) {
	in := func(hours time.Duration) int64 { return time.Now().Add(hours * time.Hour).UnixMilli() }
	limits := []thread.Limit{{UsedPercent: 100, ResetsAt: in(30)}, {UsedPercent: 100, ResetsAt: in(2)}, {UsedPercent: 60, ResetsAt: in(90)}}
	problem := &thread.Problem{Code: thread.ProblemRateLimited}
	if Explain(problem, limits); problem.ResetsAt != limits[0].ResetsAt {
		t.Errorf("it resets at %d, want %d", problem.ResetsAt, limits[0].ResetsAt)
	}
}
