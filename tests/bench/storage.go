package main

import (
	"database/sql"
	"fmt"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"reins/store"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

// These packages of Go's own source are the project, and their comments what the user and the model say.
var packages = strings.Fields(`archive/tar archive/zip bufio compress/flate container/list database/sql debug/dwarf encoding/gob encoding/xml
	flag go/printer image/jpeg log/slog mime/multipart net/http/httputil os/exec regexp text/template`)

// storage compares the database's growth with the text of messages, commands, outputs and patches.
func storage(t *trial) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, agent := range []struct{ name, label string }{{"native", "built-in"}, {"claude", "Claude Code"}} {
		r := rig.Start(t)
		r.Stop()
		database := filepath.Join(r.ReinsHome, "reins.db")
		before := len(r.ReadFile(database))
		r.Serve()
		var threads []string
		for _, name := range packages {
			threads = append(threads, workOn(r, filepath.Join(strings.TrimSpace(string(root)), "src", name), agent.name))
		}
		search(r, searches["common"]) // It brings the index up to date.
		r.Stop()
		grown := len(r.ReadFile(database)) - before
		content, raw := contentOf(r, database, threads)
		row{"Storage, " + agent.label + ", without checkpoints and raw events", "KB", []float64{float64(grown-raw) / 1000},
			"the content", []float64{float64(content) / 1000}, target{Within: 3}}.print()
	}
}

// workOn plays three turns of reading, searching and writing in a copy of a package, and returns the thread.
func workOn(r *rig.Rig, source, backend string) string {
	paths, err := filepath.Glob(filepath.Join(source, "*.go"))
	r.Must(err)
	files, names, prose := map[string]string{}, []string{}, []string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		r.Must(err)
		parsed, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ParseComments)
		r.Must(err)
		for _, comment := range parsed.Comments {
			if said := comment.Text(); len(said) > 60 && !strings.Contains(said, "{{") {
				prose = append(prose, said)
			}
		}
		files[filepath.Base(path)], names = string(text), append(names, filepath.Base(path))
	}
	dir, err := r.NewProject(filepath.Base(source), files)
	r.Must(err)

	random := rand.New(rand.NewPCG(1, 1))
	say := func() string { return prose[random.IntN(len(prose))] }
	file := func() string { return names[random.IntN(len(names))] }
	th := r.NewThread(r.AddProject(dir), thread.Settings{Backend: backend, Mode: thread.ModeFull})
	for turn := range 3 {
		from, copied := 1+random.IntN(60), files[file()]
		view := th.Complete("Look into this. " + say() + r.Model.Script(
			model.Step{Say: say(), Shell: "git status --short && git log --oneline"},
			model.Step{Shell: "wc -l *.go"},
			model.Step{Shell: "grep -n '^func ' " + file()},
			model.Step{Think: say(), Read: file()},
			model.Step{Shell: fmt.Sprintf("sed -n %d,%dp %s", from, from+40, file())},
			model.Step{Say: say(), Read: file()},
			model.Step{Shell: "grep -n 'err != nil' *.go | head -20"},
			model.Step{Say: say(), Write: &model.Write{Path: fmt.Sprintf("new%d.go", turn), Content: strings.ToValidUTF8(copied[:min(len(copied), 2000)], "")}},
			model.Step{Shell: "git status --short"},
			model.Step{Say: say() + "\n" + say() + "\n" + say()},
		))
		if calls := view.Calls(); len(calls) != 9*(turn+1) {
			r.Must(fmt.Errorf("%d turns made %d calls", turn+1, len(calls)))
		}
	}
	return th.ID
}

// contentOf returns the bytes of the threads' text, and of the bodies that are stored only for their raw event.
// In any other body the raw event is compressed with the output, and stays in the count.
func contentOf(r *rig.Rig, database string, threads []string) (content, raw int) {
	db, err := store.Open(database)
	r.Must(err)
	defer func() { r.Must(db.Close()) }()
	tables, err := sql.Open("sqlite", database)
	r.Must(err)
	defer func() { r.Must(tables.Close()) }()
	for _, id := range threads {
		for seq := int64(1); ; seq++ {
			item, err := db.Item(id, seq)
			if thread.IsProblem(err, thread.ProblemNotFound) {
				break
			}
			r.Must(err)
			if item.Raw != "" && item.Call != nil {
				var body int
				r.Must(tables.QueryRow(`SELECT ifnull(length(deflated), octet_length(item_bodies.data))
					FROM item_bodies JOIN items ON id = item WHERE thread = ? AND seq = ?`, id, seq).Scan(&body))
				if item.Raw = ""; !item.Brief().Clipped {
					raw += body
				}
			}
			content += len(item.Text)
			if call := item.Call; call != nil {
				content += len(call.Title) + len(call.Output)
				for _, diff := range call.Diffs {
					content += len(diff.Patch)
				}
			}
		}
	}
	return content, raw
}
