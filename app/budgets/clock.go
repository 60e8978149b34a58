package budgets

import (
	"cmp"
	"log/slog"
	"strconv"
	"sync/atomic"
	"time"

	"reins/app/engine"
	"reins/thread"
)

// longestSleep bounds the wait of a running turn under a time budget, since other threads use up the day's too.
const longestSleep = 10 * time.Second

// clock times a running turn and the subagents that outlive it. All but waitingChildren is under the thread's lock.
type clock struct {
	turn string
	// since is when time was last charged; zero while the user is waited for.
	since time.Time
	timer *time.Timer
	// held are the clocks of the ancestors, which stand still while this thread waits for the user.
	held            []*clock
	waiting         bool
	waitingChildren atomic.Int32
}

func (k *Keeper) clockOf(threadID string) *clock {
	found, _ := k.clocks.Load(threadID)
	c, _ := found.(*clock)
	return c
}

// Watch starts and stops a thread's clock.
func (k *Keeper) Watch(live engine.Live) {
	id, turn := live.Thread().ID, live.Turn()
	c, running := k.clockOf(id), turn.Status == thread.TurnRunning || live.State().HasSubagents()
	if c == nil && !running {
		return
	}
	// A retry has the same name. A turn that takes the number of a rewound one has not.
	name := strconv.Itoa(turn.Number) + turn.Message
	if c != nil && (!running || c.turn != name) {
		k.wait(live, c, false)
		k.stop(live, c)
		k.clocks.Delete(id)
		c = nil
	}
	if !running {
		return
	}
	began := c == nil
	if began {
		c = &clock{turn: name}
		k.clocks.Store(id, c)
		logged(k.Store.TallyTurn(id, name))
	}
	k.wait(live, c, live.Waiting())
	if stands := c.waiting || c.waitingChildren.Load() > 0; stands {
		k.stop(live, c)
	} else if c.since.IsZero() {
		c.since = time.Now()
		k.review(live, c)
	}
	if began && turn.Message == "" { // The harness began it, so BeforeTurn was not asked.
		if problem := k.Admit(live); problem != nil {
			live.Curtail(problem)
		}
	}
}

func (k *Keeper) stop(live engine.Live, c *clock) {
	k.chargeTime(live)
	if c.since = (time.Time{}); c.timer != nil {
		c.timer.Stop()
	}
}

// wait notes whether the thread waits for the user.
func (k *Keeper) wait(live engine.Live, c *clock, waiting bool) {
	if c.waiting == waiting {
		return
	}
	for _, ancestor := range c.held {
		ancestor.waitingChildren.Add(-1)
	}
	c.waiting, c.held = waiting, nil
	line, err := k.line(live)
	logged(err)
	for _, h := range line[1:] {
		if ancestor := k.clockOf(h.id); ancestor != nil && waiting {
			ancestor.waitingChildren.Add(1)
			c.held = append(c.held, ancestor)
		}
		go k.wake(h.id)
	}
}

// review sets the timer for the next warning or limit in time. The timer does the stopping.
func (k *Keeper) review(live engine.Live, c *clock) {
	if c.timer != nil {
		c.timer.Stop()
	}
	gauges, err := k.gauges(live)
	logged(err)
	sleep, timed := longestSleep.Minutes(), false
	for _, g := range gauges {
		if g.Kind == thread.BudgetTime {
			left := g.Limit*warnAt - g.Spent
			if left <= 0 {
				left = g.Limit - g.Spent
			}
			sleep, timed = min(sleep, left), true
		}
	}
	if id := live.Thread().ID; timed {
		c.timer = time.AfterFunc(max(time.Duration(sleep*float64(time.Minute)), 10*time.Millisecond), func() { k.wake(id) })
	}
}

// wake stops a turn that is out of time, even in the middle of a call.
func (k *Keeper) wake(threadID string) {
	_ = k.Act(threadID, func(live engine.Live) error { // The thread may be gone, or the server stopping.
		c := k.clockOf(threadID)
		if c == nil || c.since.IsZero() || live.State().Stopping {
			return nil
		}
		k.chargeTime(live)
		gauges, err := k.gauges(live)
		for _, g := range gauges {
			if g.Kind == thread.BudgetTime && usedUp(g) {
				live.Curtail(problemOf(g, threadID))
				return nil
			}
		}
		warn(live, gauges)
		k.review(live, c)
		return err
	})
}

// reviewAll follows a change of budgets.
func (k *Keeper) reviewAll() {
	for id := range k.clocks.Range {
		k.wake(id.(string))
	}
}

func (k *Keeper) chargeTime(live engine.Live) {
	if minutes := k.takeTime(live); minutes > 0 {
		k.charge(live, thread.Tally{Time: minutes})
	}
}

// takeTime returns the minutes that have not been charged, which the caller must then charge.
func (k *Keeper) takeTime(live engine.Live) float64 {
	// Less than that waits for the next charge, which spares a quick turn some writes.
	c := k.clockOf(live.Thread().ID)
	if c == nil || c.since.IsZero() || time.Since(c.since) < 5*time.Millisecond {
		return 0
	}
	passed := time.Since(c.since)
	c.since = c.since.Add(passed)
	return passed.Minutes()
}

func (k *Keeper) charge(live engine.Live, spent thread.Tally) {
	line, err := k.line(live)
	ids := make([]string, len(line))
	for i, h := range line {
		ids[i] = h.id
	}
	logged(cmp.Or(k.Store.Charge(ids, today(), spent), err))
}

func logged(err error) {
	if err != nil {
		slog.Error("keep a budget", "error", err)
	}
}
