package main

import (
	"strings"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

const (
	manySteps = 50
	claudeCLI = "`claude -p`"
)

func builtIn(t *trial) {
	p := newPlayer(t)
	p.Serve()
	native, claude := p.reins("native"), p.alone("claude")
	for _, steps := range []int{1, manySteps} {
		work := "`reins run`, " + map[int]string{1: "1 step", manySteps: "50 steps"}[steps]
		ours, theirs := inTurns(
			func() float64 { defer p.settle(); return p.wall(native, steps) },
			func() float64 { return p.wall(claude, steps) })
		row{work + ": wall", "ms", ours, claudeCLI, theirs, target{Times: 3}}.print()

		ourPeaks, theirPeaks := inTurns(
			func() memory { defer p.settle(); return p.peak(native, steps, p.PID()) },
			func() memory { return p.peak(claude, steps) })
		shared, summed := func(m memory) float64 { return m.proportional }, func(m memory) float64 { return m.resident }
		row{work + ": peak memory of server and client (PSS)", "MiB", each(ourPeaks, shared), claudeCLI, each(theirPeaks, shared), target{Times: 3}}.print()
		row{work + ": the same, counting shared pages twice (RSS)", "MiB", each(ourPeaks, summed), claudeCLI, each(theirPeaks, summed), target{}}.print()
	}
}

func cold(t *trial) {
	p := newPlayer(t)
	ours, theirs := inTurns(
		func() float64 { defer p.Run("stop"); return p.wall(p.reins("native"), 1) },
		func() float64 { return p.wall(p.alone("claude"), 1) })
	row{"`reins run`, 1 step, no server running: wall", "ms", ours, claudeCLI, theirs, target{Times: 2}}.print()
}

// wrapped takes each turn in a new thread, so Reins pays for the harness's start, two checkpoints and a title.
// A turn of one step shows those fixed costs, and the difference to a long turn what a step costs.
func wrapped(t *trial) {
	p := newPlayer(t)
	p.Serve()
	type walls struct{ one, many float64 }
	for _, harness := range []struct{ name, label, cli string }{{"claude", "Claude Code", claudeCLI}, {"codex", "Codex", "`codex exec`"}} {
		through := func(steps int) float64 {
			took := p.wall(p.reins(harness.name), steps)
			p.settle()
			rig.Call(p.Rig, api.ThreadUpdate, api.UpdateParams{Thread: p.newestThread(), Archived: new(true)}) // It ends the harness.
			awaitQuiet(p.PID())
			return took
		}
		ours, theirs := inTurns(
			func() walls { return walls{through(1), through(manySteps)} },
			func() walls { return walls{p.wall(p.alone(harness.name), 1), p.wall(p.alone(harness.name), manySteps)} })
		report := func(work string, goal target, figure func(walls) float64) {
			row{harness.label + " through Reins: " + work, "ms", each(ours, figure), harness.cli, each(theirs, figure), goal}.print()
		}
		report("each further step", target{Over: 2}, func(w walls) float64 { return (w.many - w.one) / (manySteps - 1) })
		report("1 step, with start, checkpoints and title", target{}, func(w walls) float64 { return w.one })
		report("50 steps, all told", target{}, func(w walls) float64 { return w.many })
	}
}

// lateStep compares steps after a thousand others with early ones, whose request a long prompt makes as large.
// It takes the server's CPU time, since the scripted model needs far longer to check such a request than Reins to send it.
func lateStep(t *trial) {
	p := newPlayer(t)
	p.Serve()
	p.wall(p.reins("native"), 1000)
	long, project := p.newestThread(), p.AddProject(p.Project)
	perStep := func(id string) float64 {
		p.settle()
		before := cpuTime(p.PID())
		p.wall(p.reins("native", "--thread", id), manySteps)
		p.settle()
		return ms(cpuTime(p.PID())-before) / manySteps
	}
	lastSize := func() (bytes int) {
		for _, request := range p.Model.Requests("") {
			if request.Purpose == model.ForTurn {
				bytes = request.Bytes
			}
		}
		return bytes
	}
	begin := func(prompt string) string {
		th := p.NewThread(project, thread.Settings{Backend: "native", Mode: thread.ModeFull})
		return th.Complete(prompt).Thread.ID
	}
	size := lastSize()
	begin("Hello.")
	opening := lastSize()
	var late, early []float64
	for range *repeats {
		const filler = "More to read. "
		early = append(early, perStep(begin(strings.Repeat(filler, (size-opening)/len(filler)))))
		late = append(late, perStep(long))
		size = lastSize()
	}
	t.Logf("The last request had %d KB.", size/1000)
	row{"A built-in step after 1,000: server CPU", "ms", late, "an early step with as large a request", early, target{Within: 1.1}}.print()
}
