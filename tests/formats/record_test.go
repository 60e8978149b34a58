package formats

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"reins/app/api"
	"reins/app/config"
	"reins/backends"
	"reins/store"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// answer is what the server that wrote a sample said to a call.
type answer struct {
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result any             `json:"result"`
}

const (
	// mainTitle names the thread that is rewound and continued, and codeWord is in its first message.
	mainTitle = "Größe 大小"
	codeWord  = "marmalade"
)

// emptyAtRest are the tables whose rows last only while something is under way.
var emptyAtRest = []string{"deletions"}

// use works with every feature that stores something. Extend it with each new table or file.
func use(r *rig.Rig) (project thread.Project, first *rig.Thread) {
	type step = model.Step
	project = r.AddProject(r.Project)
	full := thread.Settings{Backend: "native", Model: stage.OnChat, Mode: thread.ModeFull}
	first = r.NewThread(project, full)
	first.SendWith(api.SendParams{Attachments: []string{r.Upload("hint.txt", []byte("a hint"))}, Text: "Remember " + codeWord + ", it's <b>\"so\"</b> " + r.Model.Script(
		step{Say: "Looking.", Shell: "yes 'a long output' | head -n 1500; echo needle; exit 3"},
		step{Checklist: []model.Todo{{Text: "Edit", Status: "active"}}},
		step{Read: "notes.txt"}, step{Edit: &model.Edit{Path: "notes.txt", Old: "two", New: "2"}}, step{Say: "Edited."})})
	first.Finish(thread.TurnCompleted)
	first.Complete("Take this back " + r.Model.Script(step{Write: &model.Write{Path: "extra.txt", Content: "extra\n"}}, step{Say: "Written."}))
	rig.Call(r, api.RewindApply, api.RewindParams{Thread: first.ID, BeforeTurn: 2})
	rig.Call(r, api.ThreadUpdate, api.UpdateParams{Thread: first.ID, Title: new(mainTitle), Pinned: new(true)})
	rig.Call(r, api.DraftSave, api.DraftParams{Owner: first.ID, Draft: thread.Draft{Text: "half a thought"}})
	rig.Call(r, api.ThreadFork, api.ForkParams{Thread: first.ID, Turn: 1})

	other := r.NewThread(project, thread.Settings{Backend: "claude", Mode: thread.ModeAsk})
	other.Send("Delegate " + r.Model.Script(step{Think: "Hm.", Subagent: &model.Subagent{Description: "Look", Steps: []step{{Read: "README.md"}, {Say: "Seen."}}}},
		step{Shell: "touch asked"}, step{Say: "Denied, then."}))
	other.Answer(other.Request(thread.RequestApproval), thread.Answer{})
	other.Finish(thread.TurnCompleted)
	other.Send("Wait " + r.Model.Script(step{Shell: "touch never"}))
	other.Request(thread.RequestApproval)
	other.Send("This one stays in the queue")
	other.Stop()
	other.Until("stopped", func(v rig.View) bool { return !v.Busy() })

	full.Model = stage.OnMessages
	r.RaceOver(rig.Call(r, api.RaceStart, api.RaceParams{Project: project.ID, Text: "Race " + r.Model.Script(step{Shell: "echo won > race.txt"}, step{Say: "Won."}),
		Entrants: []thread.Settings{full, {Backend: "claude", Mode: thread.ModeFull}}}))
	rig.Call(r, api.RulesSave, api.RulesParams{Rules: []thread.Rule{
		{Project: project.ID, Action: "allow", Kind: thread.ToolShell, Pattern: "go test *"},
		{Project: project.ID, Thread: first.ID, Action: "allow", Kind: thread.ToolShell, Pattern: "make docs", Outside: true},
		{Action: "deny", Kind: thread.ToolShell, Pattern: "git push *"},
	}})
	schedule := rig.Call(r, api.ScheduleSave, api.Schedule{Name: "Nightly", Prompt: "Tidy", Project: project.ID, Settings: full, When: api.ScheduleTiming{Cron: "0 3 * * *", Zone: "UTC"}})
	rig.Call(r, api.SchedulePause, api.SchedulePauseParams{Schedule: schedule.Schedule, Paused: true})
	rig.Call(r, api.MemorySave, api.MemorySaveParams{Project: project.ID, Change: api.TextChange{Name: "style", Text: new("Use tabs.\n")}})
	rig.Call(r, api.ProviderSave, backends.ProviderDraft{New: true, Key: "made-up-saved-key", Config: backends.Provider{Name: "saved", Kind: "compatible", API: "chat", BaseURL: r.Model.URL}})

	joined := r.AddProject(must(r.NewProject("joined", map[string]string{"a.txt": "a\n"})))
	r.NewThread(joined, full)
	rig.Call(r, api.ProjectRelink, api.RelinkParams{Project: joined.ID, Path: r.Project})
	return project, first
}

// addRare adds, through the store, the rows that take a second machine, an account or hours to come by.
func addRare(database, project, threadID string) {
	s := must(store.Open(database))
	check(s.AddDevice("phone", strings.Repeat("0", 64), "Phone"))
	check(s.AllowHooks(project, "hash"))
	check(s.SpendOnChore(must(s.Thread(threadID)).UpdatedAt, thread.UsageShare{Project: project, Backend: "native", Model: "local/scripted", Usage: thread.Usage{Input: 7}}))
	check(s.Save(store.Batch{ThreadID: threadID, Intake: &store.Intake{Source: store.Source{Handle: "imported"}, Turns: map[string]int{"turn": 1}}}))
	check(s.Save(store.Batch{ThreadID: threadID, Limits: &thread.Limits{Backend: "claude", Windows: []thread.Limit{{Name: "5 hours", UsedPercent: 40}}}}))
	check(s.Close())
}

// ask puts questions whose answers depend on the data folder alone.
func ask(r *rig.Rig, project thread.Project, first string) (answers []answer) {
	note := func(method string, params any) {
		a := answer{Method: method, Params: json.RawMessage(rig.JSON(params))}
		a.Result = a.askAgain(r)
		answers = append(answers, a)
	}
	note("threads.list", api.ListParams{})
	for _, t := range rig.Call(r, api.ThreadsList, api.ListParams{}).Threads {
		note("thread.items", api.ItemsParams{Thread: t.ID})
		for _, item := range r.Watch(t.ID).Load().Items {
			if item.Folds || item.Clipped || item.Parent != 0 {
				note("thread.item", api.ItemRef{Thread: t.ID, Seq: item.Seq})
			}
		}
	}
	for _, text := range []string{codeWord, "needle", "notes.txt"} {
		note("search", api.SearchParams{Text: text})
	}
	note("history.list", api.HistoryParams{})
	note("usage.sum", api.UsageParams{Edges: []int64{0, 900000 << 22}})
	note("rules.list", api.ProjectRef{Project: project.ID})
	note("rules.list", api.ProjectRef{})
	note("project.prompts", api.ProjectRef{Project: project.ID})
	note("draft.get", api.DraftRef{Owner: first})
	note("context.request", api.StepRef{Thread: first, Step: rig.Call(r, api.ContextView, api.StepRef{Thread: first}).Steps[0]})
	note("changes.list", api.ChangesParams{Thread: first, Scope: "turn", Turn: 1})
	note("races.list", api.RacesParams{})
	note("schedules.list", api.None{})
	return answers
}

// keptFiles are those that a later Reins must read. The rest of a data folder is made again.
var keptFiles = regexp.MustCompile(`^(keys\.json|attachments/.*|memory/.*|checkpoints/[^/]+/(HEAD|refs|objects/.*))$`)

func record(t *testing.T, s sample) {
	r := rig.New(t)
	r.Env = append(r.Env, "TMPDIR="+r.Root) // A session's folder is named in its journal.
	r.Serve()
	project, first := use(r)
	r.Stop()
	database := config.Home(r.ReinsHome).Database()
	addRare(database, project.ID, first.ID)
	r.Serve()
	answers := ask(r, project, first.ID)
	r.Stop()

	db := connect(database)
	defer db.Close()
	for _, table := range tablesOf(db) {
		if slices.Contains(columnsOf(db, table), "deflated") { // The stage's root can be replaced only in text.
			must(db.Exec("UPDATE "+table+" SET data = inflate(deflated), deflated = NULL WHERE instr(inflate(deflated), ?)", r.Root))
		}
		if column(db, "SELECT count(*) FROM "+table)[0] == "0" && !slices.Contains(emptyAtRest, table) {
			t.Errorf("the table %s is empty: have use or addRare fill it", table)
		}
	}
	files := map[string]file{must(filepath.Rel(r.Root, r.Project)) + "/notes.txt": {Text: r.ReadFile(r.Project, "notes.txt")}}
	check(fs.WalkDir(os.DirFS(r.ReinsHome), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !keptFiles.MatchString(name) {
			return err
		}
		path := must(filepath.Rel(r.Root, filepath.Join(r.ReinsHome, name)))
		if entry.IsDir() {
			files[path+"/"] = file{}
		} else if data := r.ReadFile(r.Root, path); utf8.ValidString(data) {
			files[path] = file{Text: data}
		} else {
			files[path] = file{Bytes: []byte(data)}
		}
		return nil
	}))
	if t.Failed() {
		return
	}
	var lines bytes.Buffer
	for _, a := range answers {
		check(json.NewEncoder(&lines).Encode(a))
	}
	s.write("answers.jsonl", r.Root, lines.String())
	s.write("files.json", r.Root, string(must(json.MarshalIndent(files, "", "  ")))+"\n")
	s.write("reins.sql", r.Root, dump(db))
	s.write("scripts.sum", r.Root, sums(int(s)))
}
