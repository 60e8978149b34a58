//go:build linux

package soak

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
)

// outcome is a round that passed, with the moment at which its fault in fact struck.
type outcome struct {
	round
	Acknowledged, Refused int
	Browser               bool
}

type tally []outcome

func (all tally) sum(of func(outcome) int) (sum int) {
	for _, o := range all {
		sum += of(o)
	}
	return sum
}

func (all tally) where(holds func(outcome) bool) tally {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !holds(o) })
}

func (all tally) kills() int { return all.sum(func(o outcome) int { return o.Fault.kills() }) }

func (all tally) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name string, rounds tally, count func(tally) int) {
		cells := []any{name}
		for _, backend := range backends {
			cells = append(cells, count(rounds.where(func(o outcome) bool { return o.Backend == backend })))
		}
		_, _ = fmt.Fprintf(table, strings.Repeat("%v\t", len(cells))+"%d\n", append(cells, count(rounds))...)
	}
	_, _ = fmt.Fprintf(table, "rounds\t%s\tall\n", strings.Join(backends, "\t"))
	for _, f := range faults {
		row(string(f), all.where(func(o outcome) bool { return o.Fault == f }), func(rounds tally) int { return len(rounds) })
	}
	for _, m := range moments {
		row("kills at "+string(m), all.where(func(o outcome) bool { return o.Moment == m }), tally.kills)
	}
	row("kills", all, tally.kills)
	_ = table.Flush()
	return text.String() + fmt.Sprintf("%d messages acknowledged, %d refused on a full disk; %d rounds with a page in Chromium\n",
		all.sum(func(o outcome) int { return o.Acknowledged }), all.sum(func(o outcome) int { return o.Refused }), len(all.where(func(o outcome) bool { return o.Browser })))
}

// wantWhole fails a long run that fell short of its kills, or spared a backend at some moment.
func (all tally) wantWhole(t *testing.T) {
	if all.kills() < 1000 {
		t.Errorf("the run made only %d kills", all.kills())
	}
	for _, backend := range backends {
		for _, m := range moments {
			wanted := round{killHarness, backend, m}
			if backend == builtIn {
				wanted.Fault = killServer
			}
			if !slices.ContainsFunc(all, func(o outcome) bool { return o.round == wanted }) {
				t.Errorf("no round was %v", wanted)
			}
		}
	}
}
