package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/store"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestHistoryListsEveryCallAsText(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	long := "echo '\x1b[2J" + strings.Repeat("x", 5000) + "'"
	th := r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "native", Mode: thread.ModeFull})
	th.Complete(r.Model.Script(model.Step{Read: "notes.txt"}, model.Step{Shell: "=nothing; exit 3"}, model.Step{Shell: long}, model.Step{Say: "Done."}))
	other := r.NewThread(r.AddProject(t.TempDir()), thread.Settings{Backend: "native"})
	rig.Call(r, api.ThreadShell, api.ShellParams{Thread: other.ID, Command: "true"})
	other.Until("the command's end", func(v rig.View) bool { return len(v.Calls()) == 1 && v.Calls()[0].Outcome == thread.OutcomeOK })

	history := func(args ...string) (calls []string) {
		for line := range strings.Lines(expect(t, r.Run(append([]string{"history", "--json"}, args...)...), 0).Stdout) {
			var call map[string]any
			r.Must(json.Unmarshal([]byte(line), &call))
			calls = append(calls, fmt.Sprintln(call["thread"] == th.ID, call["backend"], call["kind"], call["title"], call["outcome"], call["exitCode"], call["decidedBy"]))
		}
		return calls
	}
	failed := "true native shell =nothing; exit 3 failed 3 mode\n"
	all := history()
	rig.Equal(r, "the newest", all[:3], []string{"false user shell true ok 0 user\n", "true native shell " + long + " ok 0 mode\n", failed})
	rig.Equal(r, "the failed", history("--failed"), []string{failed})
	rig.Equal(r, "the thread's", history("--thread", th.ID), all[1:])
	rig.Equal(r, "by file and output", history("--file", "otes.t", "--text", "three", "--since", "1h"), all[3:])
	r.Want("no escape", !strings.Contains(expect(t, r.Run("history"), 0, "OUTCOME", "failed 3").Stdout, "\x1b"))
	expect(t, r.Run("history", "--thread", "nowhere"), 1, "no thread `nowhere`")
	expect(t, r.Run("history", "--kind", "bash"), 1, "Use one of shell")

	rows, err := csv.NewReader(strings.NewReader(expect(t, r.Run("history", "--failed", "--csv"), 0).Stdout)).ReadAll()
	r.Must(err)
	rig.Equal(r, "the title, paths, outcome and exit code", rig.Only(r, "row", rows[1:])[6:10], []string{"'=nothing; exit 3", "", "failed", "3"})
	offered := rig.Call(r, api.HistoryExport, store.CallFilter{})
	body, err := r.Address.Fetch(r.Context(), offered)
	r.Must(err)
	r.Must(body.Close())
	_, err = r.Address.Fetch(r.Context(), offered)
	r.Want("a download that works once", err != nil)

	guest := r.DialFrom(other.ID)
	for filter, want := range map[store.CallFilter]int{{}: 1, {Thread: th.ID}: 0, {Thread: th.ID, Text: "exit"}: 0} {
		page, err := client.Call(r.Context(), guest, api.HistoryList, api.HistoryParams{Filter: filter})
		r.Must(err)
		rig.Equal(r, "the calls that another project's agent sees", len(page.Calls), want)
	}
}
