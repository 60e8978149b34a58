package loop

import (
	"errors"
	"testing"
)

func TestProgress(t *testing.T) {
	for name, test := range map[string]struct {
		outcome              func(step uint64) []Outcome
		truncated, compacted bool
		stopsAt              uint64
		why                  error
	}{
		"new results":           {outcome: func(n uint64) []Outcome { return []Outcome{{Fingerprint: n}} }},
		"one new among repeats": {outcome: func(n uint64) []Outcome { return []Outcome{{}, {Fingerprint: n}} }},
		"a repeat":              {outcome: func(uint64) []Outcome { return []Outcome{{}} }, stopsAt: 9, why: ErrStuck},
		"a cycle":               {outcome: func(n uint64) []Outcome { return []Outcome{{Fingerprint: n % 5}} }, stopsAt: 13, why: ErrStuck},
		"ever new mistakes":     {outcome: func(n uint64) []Outcome { return []Outcome{{Fingerprint: n, Void: true}} }, stopsAt: 8, why: ErrStuck},
		"waiting":               {outcome: func(uint64) []Outcome { return []Outcome{{Waited: true}, {Fingerprint: 1}} }, stopsAt: 81, why: ErrStuck},
		"sleeping and polling":  {outcome: func(n uint64) []Outcome { return []Outcome{{Fingerprint: n % 2, Waited: n%2 == 1}} }, stopsAt: 82, why: ErrStuck},
		"endless text":          {outcome: func(uint64) []Outcome { return nil }, truncated: true, stopsAt: 4, why: ErrStuck},
		"endless compaction":    {outcome: func(n uint64) []Outcome { return []Outcome{{Fingerprint: n}} }, compacted: true, stopsAt: 3, why: ErrOverflow},
	} {
		var p progress
		var stoppedAt uint64
		var why error
		for step := uint64(1); step < 200 && why == nil; step++ {
			if _, why = p.judge(test.outcome(step), test.truncated, test.compacted); why != nil {
				stoppedAt = step
			}
		}
		if stoppedAt != test.stopsAt || !errors.Is(why, test.why) {
			t.Errorf("%s: stopped at step %d with %v, want %d with %v", name, stoppedAt, why, test.stopsAt, test.why)
		}
	}
}
