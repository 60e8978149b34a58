package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
)

const lastWords = "All done."

// player runs turns of echo commands on a stage.
type player struct {
	*rig.Rig
	t *trial
}

// program makes the command that runs one turn.
type program func(prompt string) *exec.Cmd

func newPlayer(t *trial) player { return player{rig.New(t), t} }

func (p player) reins(backend string, flags ...string) program {
	return func(prompt string) *exec.Cmd {
		return p.Command(append(append([]string{"run", "--backend", backend, "--mode", "full"}, flags...), prompt)...)
	}
}

// unasked are the arguments with which each harness runs commands without asking and without a sandbox.
var unasked = map[string][]string{
	"claude": {"--allowedTools", "Bash", "-p"},
	"codex":  {"exec", "--sandbox", "danger-full-access"},
}

func (p player) alone(harness string) program {
	return func(prompt string) *exec.Cmd {
		command := exec.Command(filepath.Join(p.Bin, harness), append(unasked[harness], prompt)...)
		command.Dir, command.Env = p.Project, p.Env
		return command
	}
}

// start begins a turn of that many commands. finish returns its wall time, having checked that the model got each command's output.
func (p player) start(run program, steps int) (pid int, finish func() time.Duration) {
	var script []model.Step
	for n := range steps {
		script = append(script, model.Step{Shell: fmt.Sprintf("echo step %d 'is' over", n)})
	}
	marker := p.Model.Script(append(script, model.Step{Say: lastWords})...)
	command := run("Run the commands. " + marker)
	began := time.Now()
	wait := p.Start(command)
	return command.Process.Pid, func() time.Duration {
		output := wait()
		took, requests := time.Since(began), p.Model.Requests(marker)
		if output.Code != 0 || !strings.Contains(output.Stdout, lastWords) || len(requests) != steps+1 {
			p.t.Fatalf("%v made %d requests for %d steps, and ended with %+v", command.Args, len(requests), steps, output)
		}
		for n, request := range requests[1:] {
			if result := request.Last(model.Result); !strings.Contains(result, fmt.Sprintf("step %d is over", n)) {
				p.t.Fatalf("%v answered step %d with %q", command.Args, n, result)
			}
		}
		return took
	}
}

// wall is a turn's time in milliseconds.
func (p player) wall(run program, steps int) float64 {
	_, finish := p.start(run, steps)
	return ms(finish())
}

// peak is a turn's memory, with that of the processes beside it. Sampling slows the turn, so it is not timed too.
func (p player) peak(run program, steps int, beside ...int) memory {
	pid, finish := p.start(run, steps)
	peak := watchMemory(append(beside, pid)...)
	finish()
	return peak()
}

// settle has the server finish what a turn leaves for later, such as its title and indexing.
func (p player) settle() {
	if search(p.Rig, api.SearchParams{Text: lastWords}) == 0 {
		p.t.Fatal("the turn cannot be found by a search")
	}
	awaitQuiet(p.PID())
}

func (p player) newestThread() string {
	return rig.Call(p.Rig, api.ThreadsList, api.ListParams{}).Threads[0].ID
}
