package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"reins/tests/model"
	"reins/tests/rig"
)

// hostile would colour, retitle and clear a terminal, fill its clipboard, hide a link in it and overwrite a line.
const hostile = "bait\x1b[31m\x1b]0;title\a\x1b]52;c;eA==\a\x1b]8;;javascript:1\x1b\\link\u009b2J\u009d0;title\u009c\r\b\x7fend"

// printsOnlyItsOwn are the commands that print nothing of a thread.
var printsOnlyItsOwn = []string{"completion", "help", "serve", "stop", "doctor", "pair", "devices"}

func TestNoCommandPrintsAnEscapeThatAModelOrAToolWrote(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	var err error
	r.Project, err = r.NewProject(hostile, map[string]string{"escapes": hostile})
	r.Must(err)
	tried := slices.Clone(printsOnlyItsOwn)
	run := func(args ...string) rig.Output {
		t.Helper()
		output := r.Run(args...)
		printed := strings.ReplaceAll(output.Stdout+output.Stderr, "\r\n", "\n")
		if !strings.Contains(printed, "bait") || strings.ContainsFunc(printed, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }) {
			t.Errorf("%q should print the bait without its escapes: %q", args, printed)
		}
		tried = append(tried, args[0])
		return output
	}
	prompt, err := r.Model.Register(model.Script{Title: hostile, Steps: []model.Step{
		{Think: hostile, Say: hostile, Write: &model.Write{Path: hostile, Content: hostile}},
		{Checklist: []model.Todo{{Text: hostile, Status: "active"}}},
		{Shell: "cat escapes; false '" + hostile + "'"},
		{Tool: &model.Tool{Name: "read", Raw: rig.JSON(map[string]string{"path": hostile + "/missing"})}},
		{Say: hostile},
	}})
	r.Must(err)
	failing := r.Model.Script(model.Step{Fail: &model.Failure{Status: 400, Message: hostile}})

	id := resultOf(t, run("run", "--backend", "native", "--mode", "full", "--json", prompt)).Thread
	run("run", "--backend", "native", "--mode", "ask", prompt)
	run("run", "--thread", id, failing)
	for _, args := range [][]string{{"threads"}, {"history"}, {"search", "bait"}, {"rewind", id, "--before-turn", "1", "--dry-run"}} {
		run(args...)
		run(append(args, "--json")...)
	}
	run("history", "--csv")
	run("export", id)
	r.WriteFiles(r.Home, map[string]string{"thread.json": run("export", id, "--format", "json").Stdout})
	run("import", "--copy", r.Home+"/thread.json")
	run("import", "--json", r.Home+"/thread.json")
	run("rewind", id, "--before-turn", "1")
	run("export", hostile)

	_, commands, _ := strings.Cut(r.Run("--help").Stdout, "Commands:")
	listed := regexp.MustCompile(`(?m)^  (\w+)  `).FindAllStringSubmatch(commands, -1)
	r.Want("a list of commands", len(listed) > 0)
	for _, command := range listed {
		r.Want("`reins "+command[1]+"` to be tried here", slices.Contains(tried, command[1]))
	}
}
