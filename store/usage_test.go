package store

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"
	"time"
	_ "time/tzdata"

	"reins/thread"
)

var allTime = []int64{0, 1 << 43}

func usageOf(s *Store, filter UsageFilter) thread.Usage {
	return must(s.UsageByPeriod(allTime, filter))[0]
}

func midnights(first time.Time, days, step int) (edges []int64) {
	for day := 0; day <= days; day += step {
		edges = append(edges, first.AddDate(0, 0, day).UnixMilli())
	}
	return edges
}

func TestSpendingFallsOnTheViewersDays(t *testing.T) {
	s, _ := seeded(t)
	random, start := rand.New(rand.NewPCG(1, 2)), time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC).UnixMilli()
	times, turns := make([]int64, 600), make([]thread.Turn, 200)
	for i := range times {
		times[i], turns[i/3].Number = start+random.Int64N(120*24*3600_000), i/3+1
		turns[i/3].Spend(times[i], "m", thread.Usage{Output: int64(i)})
	}
	check(s.Save(Batch{ThreadID: "t", Turns: turns}))
	for _, zone := range []string{"America/New_York", "Asia/Kolkata", "Asia/Kathmandu", "Australia/Lord_Howe"} {
		for _, step := range []int{1, 7, 90} {
			edges := midnights(time.Date(2026, 2, 10, 0, 0, 0, 0, must(time.LoadLocation(zone))), 90, step)
			for period, got := range must(s.UsageByPeriod(edges, UsageFilter{})) {
				var want int64
				for i, at := range times {
					if edges[period] <= at && at < edges[period+1] {
						want += int64(i)
					}
				}
				if got.Output != want {
					t.Errorf("%s, period %d of %d days: got %d, want %d", zone, period, step, got.Output, want)
				}
			}
		}
	}
}

func TestSpendingCountsOnceAndGoesWithItsThread(t *testing.T) {
	s, _ := seeded(t)
	turn := thread.Turn{Number: 1, StartedAt: 1e12, Settings: thread.Settings{Backend: "a"}, Usage: thread.Usage{Input: 1}}
	save := func() { check(s.Save(Batch{ThreadID: "t", Turns: []thread.Turn{turn}})) }
	save()
	for range 2 {
		turn.Spend(1e12, "big", thread.Usage{Input: 10, CostUSD: 0.1})
		save()
	}
	// A retry on another agent, a day later.
	turn.StartedAt, turn.Settings.Backend = 1e12+864e5, "b"
	turn.Spend(turn.StartedAt, "small", thread.Usage{CacheRead: 100, CostUSD: 0.05, Estimated: true})
	save()
	save()
	want := []thread.UsageShare{
		{Project: "p", Backend: "a", Usage: thread.Usage{Input: 1, Unpriced: true}},
		{Project: "p", Backend: "a", Model: "big", Usage: thread.Usage{Input: 20, CostUSD: 0.2}},
		{Project: "p", Backend: "b", Model: "small", Usage: thread.Usage{CacheRead: 100, CostUSD: 0.05, Estimated: true}},
	}
	if got := must(s.UsageShares(allTime[0], allTime[1], UsageFilter{})); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	for i, filter := range []UsageFilter{{Model: new("")}, {Project: "p", Model: new("big")}, {Backend: "b"}} {
		if got := usageOf(s, filter); got != want[i].Usage {
			t.Errorf("filter %d: got %+v", i, got)
		}
	}
	check(s.DeleteThread("t"))
	if left := must(first[int](s, "SELECT count(*) FROM spending_sums")); left != 0 {
		t.Errorf("%d sums are left", left)
	}
}

func TestLimitsAreTheNewestOfEachAccount(t *testing.T) {
	s, _ := seeded(t)
	report := func(account string, at int64, windows ...thread.Limit) thread.Limits {
		limits := thread.Limits{Backend: "a", Account: thread.Account{Label: account}, At: at, Windows: windows}
		check(s.Save(Batch{ThreadID: "t", Limits: &limits}))
		return limits
	}
	week, hours := thread.Limit{Name: "7 days", UsedPercent: 5, ResetsAt: 900}, thread.Limit{Name: "5 hours", UsedPercent: 40, ResetsAt: 800}
	other := report("Pro", 5, hours)
	report("Max", 10, week, thread.Limit{Name: "Long gone", ResetsAt: 15})
	report("Max", 30, hours)
	report("Max", 20, thread.Limit{Name: "5 hours", UsedPercent: 1})
	want := []thread.Limits{{Backend: "a", Account: thread.Account{Label: "Max"}, At: 10, Windows: []thread.Limit{hours, week}}, other}
	if got := must(s.Limits()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAnUpgradeCountsTheTurnsThereAre(t *testing.T) {
	openAsFormat(t, 5)
	s, path := seeded(t)
	turn := thread.Turn{Number: 1, StartedAt: 1e12, Settings: thread.Settings{Model: "m"}, Usage: thread.Usage{Input: 1, CacheRead: 2, CacheWrite: 3, Output: 4, CostUSD: 0.21, Estimated: true}}
	state := thread.State{Account: &thread.Account{Label: "Max"}, Limits: []thread.Limit{{Name: "5 hours", UsedPercent: 40}}}
	check(s.write(false, func(t *tx) {
		t.exec("INSERT INTO turns VALUES ('t', 1, ?), ('t', 2, ?)", t.json(turn), t.json(thread.Turn{Number: 2}))
		t.exec("INSERT INTO records VALUES ('t', 0, ?)", t.json(Record{State: state}))
	}))
	check(s.Close())
	migrations = embedded
	s = must(Open(path))
	defer func() { check(s.Close()) }()
	for range 2 {
		if got := usageOf(s, UsageFilter{Model: new("m")}); got != turn.Usage {
			t.Errorf("got %+v", got)
		}
		check(s.Save(Batch{ThreadID: "t", Turns: []thread.Turn{turn}}))
	}
	if got := must(s.Limits()); !reflect.DeepEqual(got, []thread.Limits{{Account: *state.Account, Windows: state.Limits}}) {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkUsage asks what the screen does of 5,000 threads with 100,000 turns, over a year, in 20 projects and on 6 models.
func BenchmarkUsage(b *testing.B) {
	s := must(Open(filepath.Join(b.TempDir(), "reins.db")))
	defer func() { check(s.Close()) }()
	random, today := rand.New(rand.NewPCG(1, 2)), time.Date(2027, 1, 1, 0, 0, 0, 0, must(time.LoadLocation("Asia/Kolkata")))
	for i := range 5000 {
		row := thread.Thread{ID: fmt.Sprint(i), Project: fmt.Sprint(i % 20)}
		check(s.SaveProject(thread.Project{ID: row.Project, Path: row.Project}))
		turns, at, model := make([]thread.Turn, 20), today.UnixMilli()-random.Int64N(364*864e5), fmt.Sprint(random.IntN(6))
		for n := range turns {
			at, turns[n].Number = at+random.Int64N(20*60_000), n+1
			turns[n].Spend(at, model, thread.Usage{Input: 900, CacheRead: 40_000, Output: 700, CostUSD: 0.03})
		}
		check(s.Save(Batch{ThreadID: row.ID, Thread: &row, Turns: turns}))
	}
	for _, c := range []struct{ days, step int }{{1, 1}, {30, 1}, {90, 1}, {364, 7}} {
		edges := midnights(today.AddDate(0, 0, -c.days), c.days, c.step)
		b.Run(fmt.Sprint(c.days, " days"), func(b *testing.B) {
			for b.Loop() {
				must(s.UsageByPeriod(edges, UsageFilter{}))
				must(s.UsageShares(edges[0], edges[len(edges)-1], UsageFilter{}))
			}
		})
	}
	b.Run("saving a step", func(b *testing.B) {
		turn := thread.Turn{Number: 21}
		for b.Loop() {
			turn.Spend(today.UnixMilli(), "0", thread.Usage{Output: 1})
			check(s.Save(Batch{ThreadID: "0", Turns: []thread.Turn{turn}}))
		}
	})
}
