package cli

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"reins/app/api"
	"reins/store"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

const goldenID = "601de4f0c0ffee01"

var builtIn = thread.Settings{Backend: "native", Mode: thread.ModeFull}

func golden(r *rig.Rig, extension string) string {
	return r.ReadFile(stage.Repository(), "tests", "cli", "testdata", "format1."+extension)
}

func importing(r *rig.Rig, content string, flags ...string) rig.Output {
	command := r.Command(append([]string{"import", "-"}, flags...)...)
	command.Stdin = strings.NewReader(content)
	return r.Start(command)()
}

func TestAnExportImportsWholeIntoACleanInstallAndContinues(t *testing.T) {
	t.Parallel()
	from, to := rig.Start(t), rig.Start(t)
	th := from.NewThread(from.AddProject(from.Project), builtIn)
	th.SendWith(api.SendParams{
		Text:        "Count, café " + from.Model.Script(model.Step{Think: "Look first.", Shell: "seq 20000"}, model.Step{Say: "It ends at 20000."}),
		Attachments: []string{from.Upload("dot.png", rig.PNG(3, 3)), from.Upload("keys.env", []byte("A="+stage.Key))},
	})
	th.Finish(thread.TurnCompleted)
	rig.Call(from, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: "echo " + stage.Key + " | grep --color=always script; echo OPENAI_API_KEY=an-older-key-1; echo hunter2"})
	th.Until("the command ends", func(v rig.View) bool { return len(v.Calls()) == 2 && v.Calls()[1].Outcome == thread.OutcomeOK })
	gate := from.Model.NewGate()
	th.Send(from.Model.Script(model.Step{Say: "Half " + gate.Here() + "done."}))
	th.Send("Only queued")
	th.Until("the agent speaks", rig.Said("Half "))
	rig.Call(from, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: new("Counting")})

	markdown := expect(t, from.Run("export", th.ID), 0, "# Counting", "\n1\n2\n", "\n20000\n", "still running", "hunter2").Stdout
	exported := expect(t, from.Run("export", th.ID, "--format", "json"), 0, `"1\n2\n`, `"Half "`, "hunter2",
		base64.StdEncoding.EncodeToString(rig.PNG(3, 3)), base64.StdEncoding.EncodeToString([]byte("A=[redacted:key]"))).Stdout
	for _, absent := range []string{"ed-key", "an-older-key", "\x1b", "Only queued", `"mode":`, `"step":`, `"handle":`, `"running"`} {
		from.Want("no export has "+absent, !strings.Contains(markdown+exported, absent))
	}

	expect(t, importing(to, exported), 0, th.ID, "into "+from.Project)
	rig.Equal(to, "the second export", to.Run("export", th.ID, "--format", "json").Stdout, exported)
	view := to.Watch(th.ID).Load()
	rig.Equal(to, "the mode", view.Thread.Settings.Mode, thread.ModeAsk)
	rig.Equal(to, "the status", view.Thread.Status, thread.StatusInterrupted)
	rig.Equal(to, "the usage", view.State.Usage, th.View.State.Usage)
	kept := view.Items[0].Attachments[0]
	to.Want("the image is in the new data folder", kept.Image && strings.HasPrefix(kept.Path, to.ReinsHome) && to.ReadFile(kept.Path) == string(rig.PNG(3, 3)))

	expect(t, importing(to, exported), 0, "already here")
	rig.Equal(to, "threads", len(linesOf(t, to.Run("threads", "--json"))), 1)
	prompt := to.Model.Script(model.Step{Say: "Carrying on."})
	expect(t, to.Run("run", "--thread", th.ID, "--backend", "codex", prompt), 0)
	to.WantHeard(to.Heard(prompt), "It ends at 20000.", true)
	expect(t, importing(from, to.Run("export", th.ID, "--format", "json").Stdout), 1, "an earlier state", "--copy")
	expect(t, from.Run("export", th.ID, "--format", "pdf"), 1, "no format `pdf`")
	expect(t, from.Run("export", "nothing"), 1, "no thread `nothing`")
}

func TestFormat1ImportsWithoutItsFolderAndIsRelinked(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	file := golden(r, "json")
	asPowerShellSaves, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(file, "\n", "\r\n"))
	r.Must(err)
	expect(t, importing(r, asPowerShellSaves), 0, "/home/ada/gone/shop is not on this machine")
	rig.Equal(r, "the Markdown", r.Run("export", goldenID).Stdout, golden(r, "md"))
	var before, after map[string]any
	r.Must(json.Unmarshal([]byte(file), &before))
	r.Must(json.Unmarshal([]byte(r.Run("export", goldenID, "--format", "json").Stdout), &after))
	rig.Equal(r, "the JSON", after, before)
	expect(t, r.Run("run", "--thread", goldenID, "--backend", "native", "Go on"), 1, "is gone")

	// The folder is a project already, which the thread joins.
	project, th := r.AddProject(r.Project), r.Watch(goldenID)
	rig.Equal(r, "the project", rig.Call(r, api.ProjectRelink, api.RelinkParams{Project: th.View.Thread.Project, Path: r.Project}), project)
	rig.Equal(r, "hits in the project", len(rig.Call(r, api.Search, api.SearchParams{Text: "rounding", Project: project.ID}).Hits) > 0, true)
	rig.Equal(r, "its calls", len(rig.Call(r, api.HistoryList, api.HistoryParams{Filter: store.CallFilter{Project: project.ID}}).Calls), 4)
	spent := rig.Call(r, api.UsageSum, api.UsageParams{Project: project.ID, Edges: []int64{1767225600000, 1767312000000}})
	rig.Equal(r, "its tokens", spent.Periods[0].Output, 80)

	// Then the folder itself moves, after a turn in it.
	th.Complete(r.Model.Script(model.Step{Say: "Here."}))
	moved := r.Project + "-moved"
	r.Must(os.Rename(r.Project, moved))
	r.Want("the folder is missed", rig.Call(r, api.ProjectTrust, api.PlaceRef{Project: project.ID}).Missing)
	rig.Equal(r, "the project", rig.Call(r, api.ProjectRelink, api.RelinkParams{Project: project.ID, Path: moved}), thread.Project{ID: project.ID, Path: moved, Name: filepath.Base(moved)})
	prompt := r.Model.Script(model.Step{Shell: "pwd"}, model.Step{Say: "Moved."})
	calls := th.Complete(prompt).Calls()
	r.WantIn("the output", calls[len(calls)-1].Output, moved)
	r.WantHeard(r.Heard(prompt), "The total is off by a cent", true)

	r.Must(os.Mkdir(r.Project, 0o700))
	copied := expect(t, importing(r, file, "--copy", "--project", "."), 0, "into "+r.Project).Stdout
	r.Want("the copy has an id of its own", !strings.Contains(copied, goldenID))
}

func TestABadFileNamesItsFaultAndLeavesNothing(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	file := golden(r, "json")
	changed := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(file) }
	// The second attachment passes every check of the file, and fails only once the first has been kept.
	broken := []byte("\x89PNG\r\n\x1a\nbroken")
	late := changed(`"missing": true`, fmt.Sprintf(`"sha256": "%x", "data": %s`, sha256.Sum256(broken), rig.JSON(broken)))
	for _, bad := range [][2]string{
		{"it is empty", ""},
		{"not a JSON object", golden(r, "md")},
		{"`format` is not", `{"name": "a package"}`},
		{"cut short", file[:len(file)/2]},
		{"cut short", strings.TrimSuffix(file, "}\n")},
		{"more follows", file + file},
		{"invalid character", changed(`"kind": "plan",`, `"kind": "plan"`)},
		{"not UTF-8", changed("off by", "off \xff")},
		{"newer Reins (format 2", changed(`"version": 1`, `"version": 2`, `"items": [`, `"items": {`)},
		{"`seq` cannot be a JSON string", changed(`"seq": 3`, `"seq": "3"`)},
		{"`seq` cannot be 2 after 2", changed(`"seq": 3`, `"seq": 2`)},
		{"its parent 99", changed(`"parent": 7`, `"parent": 99`)},
		{"its turn 3", changed(`"turn": 2`, `"turn": 3`)},
		{"`outcome` cannot be", changed(`"denied"}`, `"maybe"}`)},
		{"its `counts` say 17", changed(`"items": 16`, `"items": 17`)},
		{"does not match", changed(`"data": "M`, `"data": "N`)},
		{"`folder` is not", changed(`"folder": "/home/ada/gone/shop"`, `"folder": "."`)},
		{"cannot be read", late},
	} {
		expect(t, importing(r, bad[1]), 1, bad[0])
	}
	expect(t, importing(r, file, "--project", "nowhere"), 1, "There is no folder")
	db, err := store.Open(filepath.Join(r.ReinsHome, "reins.db"))
	r.Must(err)
	defer func() { r.Must(db.Close()) }()
	left := func() (names []string) {
		projects, err := db.Projects()
		r.Must(err)
		threads, _, err := db.Threads(store.ThreadFilter{}, 10)
		r.Must(err)
		kept, _ := filepath.Glob(filepath.Join(r.ReinsHome, "attachments", "*"))
		uploads, _ := filepath.Glob(filepath.Join(r.ReinsHome, "import-*"))
		return slices.Concat(kept, uploads, []string{fmt.Sprint(len(projects), " projects, ", len(threads), " threads")})
	}
	rig.Equal(r, "what is left", left(), []string{"0 projects, 0 threads"})

	// What a file says beyond the format is not taken.
	expect(t, importing(r, changed(`"backend":`, `"mode": "full", "backend":`, `"seq":`, `"step": 4, "seq":`, `"name": "prices.csv"`, `"name": "../../prices.csv", "path": "/nowhere"`)), 0)
	view := r.Watch(goldenID).Load()
	attachment := view.Items[0].Attachments[0]
	rig.Equal(r, "the mode, step and path", []any{view.Thread.Settings.Mode, view.Items[0].Step, attachment.Path},
		[]any{thread.ModeAsk, int64(0), filepath.Join(r.ReinsHome, "attachments", attachment.ID, "prices.csv")})

	// A server that died before an import's last batch left this record.
	r.Must(db.Save(store.Batch{ThreadID: goldenID, Record: &store.Record{Unsettled: true, Partial: true}}))
	r.Restart()
	expect(t, r.Run("export", goldenID), 1, "no thread")
}
