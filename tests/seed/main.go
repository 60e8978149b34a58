// Command seed fills a new database with a large history, for benchmarks: 5,000 threads in
// 40 projects, and the threads "short" and "long", of 500 and 50,000 items. The 5,000 are empty
// unless -items gives them that many items of varied work in all, over the last year.
//
//	go run ./tests/seed [-items N] DATABASE FOLDER
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"reins/store"
	"reins/thread"
)

const (
	projects     = 40
	threads      = 5000
	itemsPerTurn = 10
	answer       = "## Done\n\nThe probe held `pool.mu` for **too long**:\n\n- it blocked requests\n- it timed out\n\n" +
		"```go\nfunc (p *Probe) Ready() error {\n\treturn p.ping(\"db\") // no lock\n}\n```"
)

var settings = thread.Settings{Backend: "claude", Mode: thread.ModeAsk}

func main() {
	items := flag.Int("items", 0, "how many items the 5,000 threads hold in all")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: seed [-items N] DATABASE FOLDER")
	}
	if err := run(flag.Arg(0), flag.Arg(1), *items); err != nil {
		log.Fatal(err)
	}
}

func run(database, folder string, items int) (err error) {
	db, err := store.Open(database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var all []thread.Project
	for n := range projects {
		name := fmt.Sprint("project-", n)
		project := thread.Project{ID: name, Name: name, Path: filepath.Join(folder, name)}
		if err := errors.Join(os.MkdirAll(project.Path, 0o700), db.SaveProject(project)); err != nil {
			return err
		}
		all = append(all, project)
	}
	now := time.Now()
	for n := threads - 1; n >= 0; n-- {
		batch := history(fmt.Sprint("thread-", n), all[n%projects], 0, now.Add(-time.Duration(n+1)*time.Hour))
		if items > 0 {
			// Of each five threads one is long, and two are in the first project.
			size, project := items/threads*[]int{1, 2, 3, 4, 10}[n%5]/4, all[n/5%projects*[]int{1, 0, 1, 0, 1}[n%5]]
			batch = busyThread(n, project, size, now.Add(-time.Duration(n+1)*105*time.Minute))
		}
		if err := db.Save(batch); err != nil {
			return err
		}
	}
	if err := errors.Join(db.Save(history("short", all[0], 500, now)), db.Save(history("long", all[0], 50_000, now))); err != nil {
		return err
	}
	_, _, err = db.Search(store.SearchFilter{Text: "request"}, 1) // It brings the index up to date.
	return err
}

// history is a thread whose turns each hold a prompt, commands and an answer.
func history(id string, project thread.Project, items int, when time.Time) store.Batch {
	at := when.UnixMilli()
	batch := store.Batch{ThreadID: id, Thread: &thread.Thread{
		ID: id, Title: id, Project: project.ID, Workspace: project.Path, Settings: settings,
		Status: thread.StatusIdle, CreatedAt: at, UpdatedAt: at,
	}}
	for n := range items {
		item := thread.Item{Seq: int64(n + 1), Turn: n/itemsPerTurn + 1, At: at}
		switch n % itemsPerTurn {
		case 0:
			item.Kind, item.Text = thread.ItemUser, fmt.Sprintf("Request %d of %s.", item.Turn, id)
			batch.Turns = append(batch.Turns, thread.Turn{
				Number: item.Turn, Settings: settings, Status: thread.TurnCompleted, StartedAt: at - 48_000, EndedAt: at,
				Calls: map[thread.ToolKind]int{thread.ToolShell: itemsPerTurn - 2}, Folded: itemsPerTurn - 2,
			})
		case itemsPerTurn - 1:
			item.Kind, item.Text = thread.ItemAssistant, answer
		default:
			item.Kind, item.Folds = thread.ItemTool, true
			item.Call = &thread.ToolCall{Kind: thread.ToolShell, Name: "Bash", Title: fmt.Sprint("echo ", n), Output: fmt.Sprintln(n), Outcome: thread.OutcomeOK}
		}
		batch.Items = append(batch.Items, item)
	}
	return batch
}
