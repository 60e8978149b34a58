//go:build linux

package soak

import (
	"math/rand/v2"
	"slices"
)

type fault string

const (
	killServer fault = "kill server"
	// killRecovery kills the server, and then its successor as that starts.
	killRecovery fault = "kill server twice"
	killHarness  fault = "kill harness"
	cutSockets   fault = "cut sockets"
	stallClient  fault = "stall client"
	fillDisk     fault = "fill disk"
	// killOnFullDisk fills the disk, and then kills the server.
	killOnFullDisk fault = "fill disk, kill server"
)

var faults = []fault{killServer, killRecovery, killHarness, cutSockets, stallClient, fillDisk, killOnFullDisk}

// kills is how many processes a fault sends SIGKILL.
func (f fault) kills() int {
	return map[fault]int{killServer: 1, killRecovery: 2, killHarness: 1, killOnFullDisk: 1}[f]
}

// moment is how far a turn has come when a fault strikes.
type moment string

const (
	starting   moment = "start-up"
	streaming  moment = "stream"
	inTool     moment = "tool"
	atApproval moment = "approval"
	// anyTime is a random time in a turn that nothing holds.
	anyTime moment = "any time"
)

var moments = []moment{starting, streaming, inTool, atApproval, anyTime}

const builtIn = "native"

var backends = []string{builtIn, "claude", "codex", "opencode", "gemini"}

// round is a fault at a moment of the turn of a backend's thread. The other threads are at moments of their own.
type round struct {
	Fault   fault
	Backend string
	Moment  moment
}

// plan is what one sitting does.
type plan struct {
	Seed    uint64
	Rounds  []round
	Browser bool
}

func (p plan) has(backend string) bool {
	return slices.ContainsFunc(p.Rounds, func(r round) bool { return r.Backend == backend })
}

// shortRun has every fault, moment and backend.
func shortRun(seed uint64) []plan {
	var plans []plan
	for i, rounds := range [][]round{
		{{killHarness, "opencode", inTool}},
		{{killHarness, "gemini", atApproval}},
		{{killHarness, "claude", starting}, {killHarness, "claude", inTool}, {killServer, "claude", streaming}},
		{{killHarness, "codex", streaming}, {fillDisk, "codex", atApproval}, {killServer, "codex", inTool}},
		{
			{killServer, builtIn, atApproval}, {cutSockets, builtIn, anyTime}, {killRecovery, builtIn, inTool}, {stallClient, builtIn, streaming},
			{fillDisk, builtIn, streaming}, {killOnFullDisk, builtIn, inTool}, {killServer, builtIn, anyTime},
		},
	} {
		plans = append(plans, plan{Seed: seed + uint64(i), Rounds: rounds})
	}
	return plans
}

// casts are the sittings of 1,000 kills. A harness that is slow to start gets few, and comes first so that the run ends evenly.
var casts = []struct {
	backends        []string
	sittings, kills int
	browser         bool
}{
	{backends, 1, 10, false},
	{[]string{"opencode"}, 2, 10, false},
	{[]string{"gemini"}, 2, 10, false},
	{[]string{builtIn, "claude", "codex"}, 1, 20, true},
	{[]string{builtIn}, 1, 20, true},
	{[]string{"claude"}, 6, 25, false},
	{[]string{"codex"}, 9, 30, false},
	{[]string{builtIn}, 14, 35, false},
}

// longRun has 1,000 kills.
func longRun(seed uint64) (plans []plan) {
	random := rand.New(rand.NewPCG(seed, 0))
	for _, cast := range casts {
		for range cast.sittings {
			plans = append(plans, plan{Seed: random.Uint64(), Rounds: planRounds(random, cast.backends, cast.kills), Browser: cast.browser})
		}
	}
	return plans
}

// planRounds deals the kills from a deck that has each victim at each moment, and adds one of every other fault.
func planRounds(random *rand.Rand, cast []string, kills int) (rounds []round) {
	add := func(r round) {
		r.Backend = cast[len(rounds)%len(cast)]
		if r.Fault == killHarness && r.Backend == builtIn {
			r.Fault = killServer
		}
		if r.Fault == killServer && r.Backend == builtIn && kills > 1 && random.IntN(5) == 0 {
			r.Fault = killRecovery
		}
		rounds, kills = append(rounds, r), kills-r.Fault.kills()
	}
	for _, f := range []fault{cutSockets, cutSockets, stallClient, fillDisk, killOnFullDisk} {
		add(round{Fault: f, Moment: pick(random, moments[1:4])})
	}
	rounds[0].Moment = anyTime
	for kills > 0 {
		for _, f := range []fault{killHarness, killServer} {
			for _, at := range random.Perm(len(moments)) {
				if kills > 0 {
					add(round{Fault: f, Moment: moments[at]})
				}
			}
		}
	}
	random.Shuffle(len(rounds), func(i, j int) { rounds[i], rounds[j] = rounds[j], rounds[i] })
	return rounds
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
