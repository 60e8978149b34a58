package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestRunStartsAServerAndCarriesOnAThread(t *testing.T) {
	for _, backend := range []string{"claude", "codex", "native"} {
		t.Run(backend, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			first := r.Model.Script(model.Step{Shell: "cat notes.txt"}, model.Step{Shell: "touch made"}, model.Step{Say: "Three \x1b]0;title\x07\x1b[2Jlines."})
			output := r.Run("run", "--backend", backend, "--json", "Count", first)
			result := resultOf(t, expect(t, output, 0))
			if result.Status != "completed" || result.Text != "Three \x1b]0;title\x07\x1b[2Jlines." || strings.Contains(output.Stdout, "\x1b") {
				t.Errorf("got %+v", output)
			}
			var outcomes []thread.Outcome
			for _, line := range linesOf(t, output) {
				if line.Item != nil && line.Item.Call != nil {
					outcomes = append(outcomes, line.Item.Call.Outcome)
				}
			}
			if _, err := os.Stat(filepath.Join(r.Project, "made")); err == nil || !slices.Equal(outcomes, []thread.Outcome{thread.OutcomeOK, thread.OutcomeDenied}) {
				t.Errorf("with no terminal the read passes and the write is denied; got %v", outcomes)
			}

			expect(t, r.Run("stop"), 0)
			second := r.Model.Script(model.Step{Write: &model.Write{Path: "made", Content: "x\n"}}, model.Step{Say: "Made \x1b[31mit."})
			command := r.Command("run", "--thread", result.Thread, "--mode", "edits", "See:", "-")
			command.Stdin = strings.NewReader("\ufeff100% \"é\" $(id)\r\n" + second)
			if output := expect(t, r.Start(command)(), 0, "✓ Edit"); output.Stdout != "Made it.\n" || r.ReadFile(r.Project, "made") != "x\n" {
				t.Errorf("got %+v", output)
			}
			if sent := r.Model.Requests(second)[0]; !sent.Has("See:\n\n100% \"é\" $(id)") || !sent.Has(first) || sent.Has("\ufeff") {
				t.Errorf("the model was told %q", sent.Texts(model.User))
			}

			listed := linesOf(t, r.Run("threads", "--json"))
			if len(listed) != 1 || listed[0].ID != result.Thread || listed[0].Project != r.Project || listed[0].Backend != backend || listed[0].Status != "idle" || listed[0].Title == "" {
				t.Errorf("got threads %+v", listed)
			}
			expect(t, r.Run("threads"), 0, "STATUS", result.Thread)
			expect(t, r.Run("doctor"), 0, "✓ Database", "running at")
		})
	}
}

func TestRunHasItsShellsEnvironmentAndLeavesNoneBehind(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const secret = "only-in-this-shell"
	check := model.Step{Shell: "printenv SHELL_SECRET >/dev/null"}
	command := r.Command("run", "--backend", "claude", "--mode", "full", "--json", r.Model.Script(check, model.Step{Say: "Yes."}))
	command.Env = append(slices.Clone(r.Env), "SHELL_SECRET="+secret)
	first := expect(t, r.Start(command)(), 0, `"outcome":"ok"`)
	expect(t, r.Run("run", "--thread", resultOf(t, first).Thread, r.Model.Script(check, model.Step{Say: "No."})), 0, "(exit 1)")

	expect(t, r.Run("stop"), 0)
	files, _ := filepath.Glob(filepath.Join(r.ReinsHome, "*.*"))
	if !slices.Contains(files, filepath.Join(r.ReinsHome, "reins.db")) {
		t.Fatalf("the data folder holds %v", files)
	}
	for _, file := range files {
		if strings.Contains(r.ReadFile(file), secret) {
			t.Errorf("%s holds the shell's secret", file)
		}
	}
}

func TestInterruptStopsTheTurn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	gate := r.Model.NewGate()
	command := r.Command("run", "--backend", "codex", "--json", r.Model.Script(model.Step{Say: "So far " + gate.Here() + "and no further."}))
	wait := r.Start(command)
	r.Reach(gate)
	r.Must(command.Process.Signal(os.Interrupt))
	result := resultOf(t, expect(t, wait(), 130))
	if status := r.Watch(result.Thread).View.Thread.Status; result.Status != "interrupted" || status != thread.StatusInterrupted {
		t.Errorf("the run is %s and the thread %s", result.Status, status)
	}
}

func TestAClosedPipeStopsTheTurn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	reader, writer, err := os.Pipe()
	r.Must(err)
	r.Must(reader.Close())
	defer func() { r.Must(writer.Close()) }()
	command := r.Command("run", "--backend", "claude", r.Model.Script(model.Step{Say: "Unread.", Shell: "ls"}, model.Step{Gate: r.Model.NewGate().Name, Say: "Never."}))
	command.Stdout = writer
	expect(t, r.Start(command)(), 130)
	r.Watch(linesOf(t, r.Run("threads", "--json"))[0].ID).FinishTurn(1, thread.TurnInterrupted)
}

func TestRunReportsAFailedTurn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	marker := r.Model.Script(model.Step{Fail: &model.Failure{Status: 400, Message: "The model is unwell"}})
	result := resultOf(t, expect(t, r.Run("run", "--backend", "codex", "--json", marker), 1))
	if result.Status != "failed" || result.Error == nil || !strings.Contains(result.Error.Message, "The model is unwell") {
		t.Errorf("got %+v", result)
	}
}

func TestRunWaitsForABackgroundSubagent(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	subagent, parent := r.Model.NewGate(), r.Model.NewGate()
	wait := r.Start(r.Command("run", "--backend", "claude", "--json", r.Model.Script(
		model.Step{Background: true, Subagent: &model.Subagent{Description: "Look", Steps: []model.Step{{Gate: subagent.Name, Say: "Found late."}}}},
		model.Step{Gate: parent.Name, Say: "It is running."},
	)))
	r.Reach(subagent)
	th := r.Watch(linesOf(t, r.Run("threads", "--json"))[0].ID)
	parent.Release()
	th.FinishTurn(1, thread.TurnCompleted)
	subagent.Release()
	expect(t, wait(), 0, "Found late.")
}

func TestBadInputNamesItsCauseAndLeavesNoThread(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for cause, args := range map[string][]string{
		"prompt is empty":                        {"run", " "},
		"`nobody`":                               {"run", "--backend", "nobody", "Hello"},
		"`wild`":                                 {"run", "--backend", "codex", "--mode", "wild", "Hello"},
		"no thread `lost`":                       {"run", "--thread", "lost", "Hello"},
		"unknown flag: --fast":                   {"run", "--fast", "Hello"},
		"neither a folder nor a command":         {"thraeds"},
		"Did you mean `reins threads`?":          {"thread", "list"},
		"one folder at a time":                   {".", "."},
		"Choose one of plan, ask, ":              {"run", "--backend", "claude", "--mode", "wild", "Hello"},
		"missing for `reins devices revoke ID`":  {"devices", "revoke"},
		"too many arguments for `reins threads`": {"threads", "all"},
		"is a file":                              {"notes.txt"},
	} {
		if output := expect(t, r.Run(args...), 1, cause); output.Stdout != "" {
			t.Errorf("%v printed %q on stdout", args, output.Stdout)
		}
	}
	if left := linesOf(t, r.Run("threads", "--json")); len(left) > 0 {
		t.Errorf("got threads %+v", left)
	}
}
