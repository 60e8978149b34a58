package schedules

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"reins/app/api"
	"reins/store"
	"reins/thread"
)

var hourly, atNine = timing{Cron: "0 * * * *"}, timing{At: "2000-01-01T09:00"}

func inMine(s *api.Schedule) { s.Thread = "mine" }

func TestOnceRunsOnTimeAndThenLetsTheServerGo(t *testing.T) {
	inWorld(t, func(w *world) {
		w.add(atNine)
		w.pass(9*time.Hour - time.Second)
		w.want(0, "")
		w.wantBusy(true)
		w.pass(time.Second)
		w.wantIn(w.want(1, "1/09:00 running")[0].Thread, w.last().thread)
		w.wantIn(w.last().Via, "Schedule: Check the build")
		w.finish(thread.TurnFailed, thread.Problemf(thread.ProblemModel, "Overloaded."))
		w.wantIn(w.want(1, "1/09:00 failed")[0].Note, "Overloaded.")
		w.finish(thread.TurnCompleted, nil)
		w.downFor(time.Hour)
		w.wantIn(w.want(1, "1/09:00 completed")[0].Note, "Retried.")
		w.wantBusy(false)

		w.must(w.db.DeleteThread(w.last().thread))
		if run := w.want(1, "1/09:00 completed")[0]; !run.ThreadDeleted || run.Thread != "" {
			t.Errorf("a deleted thread is linked: %+v", run)
		}
	})
}

func TestRunsDoNotOverlap(t *testing.T) {
	inWorld(t, func(w *world) {
		w.add(hourly)
		w.pass(4 * time.Hour)
		w.want(1, "1/02:00 skipped+2, 1/01:00 running")
		w.wantIn(fmt.Sprint(w.RunNow("s", "by hand")), "has not finished")
		w.finish(thread.TurnCompleted, nil)
		w.pass(time.Hour)
		w.want(2, "1/05:00 running, 1/02:00 skipped+2, 1/01:00 completed")
	})
}

func TestMissedRuns(t *testing.T) {
	sleep := func(w *world, d time.Duration) { w.pass(time.Minute); w.slept.Add(int64(d)); w.pass(time.Minute) }
	for name, c := range map[string]struct {
		when     timing
		skipLate bool
		away     time.Duration
		sent     int
		history  string
	}{
		"the latest is made up": {hourly, false, 210 * time.Minute, 1, "1/03:00 running, 1/01:00 missed"},
		"after a long time too": {hourly, false, 400*24*time.Hour + 30*time.Minute, 1, "4/00:00 running, 1/01:00 missed"},
		"unless not wanted":     {hourly, true, 210 * time.Minute, 0, "1/01:00 missed"},
		"a moment is not late":  {hourly, true, 62 * time.Minute, 1, "1/01:00 running"},
		"once, within a day":    {atNine, false, 32 * time.Hour, 1, "1/09:00 running"},
		"once, after a day":     {atNine, false, 34 * time.Hour, 0, "1/09:00 missed"},
	} {
		for cause, goAway := range map[string]func(*world, time.Duration){"down": (*world).downFor, "asleep": sleep} {
			t.Run(name+"/"+cause, func(t *testing.T) {
				inWorld(t, func(w *world) {
					w.add(c.when, func(s *api.Schedule) { s.SkipLate = c.skipLate })
					goAway(w, c.away)
					w.want(c.sent, c.history)
				})
			})
		}
	}
}

func TestNoCrashRepeatsARun(t *testing.T) {
	inWorld(t, func(w *world) {
		w.add(hourly, inMine)
		w.pass(time.Hour)
		w.downFor(0)
		w.want(1, "1/01:00 interrupted")

		w.inUse.Store(true)
		w.pass(time.Hour)
		w.inUse.Store(false)
		w.downFor(0)
		w.want(2, "1/02:00 running, 1/01:00 interrupted")
		w.finish(thread.TurnCompleted, nil)

		// The engine had the message, and the schedule had not heard so.
		w.inUse.Store(true)
		w.pass(time.Hour)
		pending := w.want(2, "1/03:00 pending, 1/02:00 completed, 1/01:00 interrupted")[0]
		w.must(w.db.Save(store.Batch{ThreadID: "mine", Receipt: &store.Receipt{ID: pending.ID}}))
		w.inUse.Store(false)
		w.downFor(0)
		w.want(2, "1/03:00 interrupted, 1/02:00 completed, 1/01:00 interrupted")
	})
}

func TestAThreadIsAwaitedAndGetsItsSettingsBack(t *testing.T) {
	inWorld(t, func(w *world) {
		mode := func() string { mine, _ := w.db.Thread("mine"); return string(mine.Settings.Mode) }
		w.add(atNine, inMine, func(s *api.Schedule) { s.Settings.Mode = thread.ModeFull })
		w.inUse.Store(true)
		w.pass(10*time.Hour + time.Second)
		w.want(0, "1/09:00 pending")
		w.wantBusy(true)
		w.inUse.Store(false)
		w.AfterTurn("mine", thread.Turn{Status: thread.TurnCompleted}, nil)
		w.wantIn(w.want(1, "1/09:00 running")[0].Note, "60 minutes late")
		w.wantIn(mode(), "full")
		if err := w.Delete("s"); !thread.IsProblem(err, thread.ProblemConflict) {
			t.Errorf("deleting it would leave the thread in its mode: %v", err)
		}
		w.downFor(0)
		w.wantIn(mode(), "ask")

		w.inUse.Store(true)
		w.must(w.RunNow("s", "by hand"))
		w.pass(25 * time.Hour)
		w.want(1, "1/10:00 skipped, 1/09:00 interrupted")
		w.wantBusy(false)
	})
}

func TestARunBeginsOnceItsThreadComesFreeWithNoTurnEnding(t *testing.T) {
	inWorld(t, func(w *world) {
		w.add(atNine, inMine)
		w.inUse.Store(true)
		w.pass(9*time.Hour + time.Second)
		w.want(0, "1/09:00 pending")
		w.inUse.Store(false)
		w.Follow("mine", thread.Change{Thread: &thread.Thread{}})
		w.want(1, "1/09:00 running")
	})
}

func TestWhatIsGoneGetsAnEntry(t *testing.T) {
	for note, c := range map[string]struct {
		lose   func(*world) error
		goesOn bool
	}{
		"thread has been deleted": {func(w *world) error { return w.db.DeleteThread("mine") }, false},
		"thread is archived":      {func(w *world) error { return w.change("mine", func(t *thread.Thread) { t.Archived = true }) }, false},
		"is gone":                 {func(w *world) error { return os.Remove(w.project.Path) }, true},
		"no agent `agent`":        {func(w *world) error { w.agentGone.Store(true); return nil }, true},
	} {
		inWorld(t, func(w *world) {
			w.add(hourly, inMine)
			w.must(c.lose(w))
			w.pass(time.Hour)
			w.wantIn(w.want(0, "1/01:00 failed")[0].Note, note)
			w.wantIn(fmt.Sprint(w.alerts), note)
			if w.wantBusy(c.goesOn); !c.goesOn {
				w.wantIn(fmt.Sprint(w.Pause("s", false)), note)
			}
		})
	}
}

func TestPauseEditRunAndDelete(t *testing.T) {
	inWorld(t, func(w *world) {
		schedule := w.add(hourly)
		w.must(w.Pause("s", true))
		schedule.Prompt, schedule.When.Cron = "Other words", "30 * * * *"
		w.must(w.Edit(schedule))
		w.pass(3 * time.Hour)
		w.wantBusy(false)
		w.must(w.Pause("s", false))
		w.pass(30 * time.Minute)
		w.want(1, "1/03:30 running")

		schedule.Prompt, schedule.When.Cron = "Lost words", "soon"
		w.wantIn(fmt.Sprint(w.Edit(schedule)), "five fields")
		for i := range keptRuns + 2 {
			w.finish(thread.TurnCompleted, nil)
			w.must(w.RunNow("s", fmt.Sprint(i)))
			w.must(w.RunNow("s", fmt.Sprint(i)))
		}
		w.wantIn(w.last().Text, "Other words")
		if runs, _ := w.Runs("s"); len(runs) != keptRuns || len(w.sent) != keptRuns+3 {
			t.Errorf("%d runs are kept of %d", len(runs), len(w.sent))
		}

		w.must(w.db.SaveProject(thread.Project{ID: "heir", Path: t.TempDir()}))
		w.must(w.db.DeleteProject("p"))
		w.must(w.ProjectGone("p", "heir"))
		w.downFor(0)
		w.wantIn(w.List()[0].Schedule.Project, "heir")
		w.must(w.ProjectGone("heir", ""))
		w.downFor(0)
		w.wantBusy(false)
	})
}

func TestAProposalStaysWithinItsThread(t *testing.T) {
	inWorld(t, func(w *world) {
		tool := w.Tool("mine", func(string) string { return "Agent" })
		mine, err := w.db.Thread("mine")
		w.must(err)
		for input, reason := range map[string]string{
			`{"prompt":"Go","cron":"@daily","mode":"edits"}`:  "above this thread's",
			`{"prompt":"Go","cron":"@daily","project":"q"}`:   "unknown field",
			`{"prompt":"Go","cron":"@daily","where":"other"}`: "`where` must be",
			`{"prompt":" ","cron":"@daily"}`:                  "empty",
			`{"prompt":"Go","at":"1999-01-01T00:00"}`:         "it is now",
		} {
			act := tool.Judge(mine, json.RawMessage(input))
			_, err := tool.Run(t.Context(), json.RawMessage(input))
			w.wantIn(string(act.Ruling), "deny")
			w.wantIn(act.Reason, reason)
			w.wantIn(fmt.Sprint(err), reason)
		}
		w.wantBusy(false)
		_, err = tool.Run(t.Context(), json.RawMessage(`{"prompt":"Go","cron":"@daily","where":"here","mode":"plan"}`))
		w.must(err)
		if got := w.List()[0].Schedule; got.Thread != "mine" || got.Project != "p" || got.Settings.Mode != thread.ModePlan {
			t.Errorf("got %+v", got)
		}
	})
}
