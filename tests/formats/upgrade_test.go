package formats

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/app/config"
	"reins/store"
	"reins/tests/rig"
)

const crowd = 5000

// seedEarlier writes threads of one message each, in 40 projects, in the first format.
func seedEarlier(r *rig.Rig, threads int) {
	for i := range 40 {
		r.WriteFiles(r.Home, map[string]string{fmt.Sprintf("p%d/README.md", i): ""})
	}
	db := create(config.Home(r.ReinsHome).Database(), string(must(os.ReadFile(scripts()[0])))+"PRAGMA user_version = 1")
	defer db.Close()
	must(db.Exec(`BEGIN;
		CREATE TEMP TABLE n AS WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?2) SELECT i, 'p' || (i % 40) AS p, 1700000000000 + i / 3 AS at FROM n;
		INSERT INTO projects SELECT p, ?1 || p, json_object('id', p, 'path', ?1 || p, 'name', p) FROM n WHERE i < 40;
		INSERT INTO threads SELECT 't' || i, p, 'task ' || i || '.', at, 0, 0, json_object('id', 't' || i, 'project', p, 'workspace', ?1 || p, 'title', 'Task ' || i || '.',
			'status', 'idle', 'updatedAt', at, 'settings', json_object('backend', 'native', 'mode', 'ask')) FROM n;
		INSERT INTO items SELECT NULL, 't' || i, 1, 0, 0, 'user', 0, 0, json_object('seq', 1, 'kind', 'user', 'at', at, 'text', 'in' || p || 'x') FROM n;
		COMMIT`, r.Home+"/", threads))
}

func TestEveryOneOfThousandsOfThreadsIsListedAndFoundAfterAnUpgradeAndARelink(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	seedEarlier(r, crowd)
	r.Must(os.Rename(filepath.Join(r.Home, "p7"), filepath.Join(r.Home, "renamed")))
	r.Serve()
	rig.Call(r, api.ProjectRelink, api.RelinkParams{Project: "p7", Path: filepath.Join(r.Home, "renamed")})
	listed, found := map[string]bool{}, map[string]bool{}
	for i := range 40 {
		project := fmt.Sprint("p", i)
		for params, more := (api.ListParams{Project: project}), true; more; more = params.Cursor != "" {
			page := rig.Call(r, api.ThreadsList, params)
			for _, t := range page.Threads {
				listed[t.ID] = true
				r.Want(t.ID+" works in its project's folder", (i == 7) == strings.HasSuffix(t.Workspace, "renamed"))
			}
			params.Cursor = page.Next
		}
		for params, more := (api.SearchParams{Project: project, Text: "in" + project + "x"}), true; more; more = params.Cursor != "" {
			page := rig.Call(r, api.Search, params)
			for _, hit := range page.Hits {
				found[hit.Thread] = true
			}
			params.Cursor = page.Next
		}
	}
	rig.Equal(r, "how many are listed and found", []int{len(listed), len(found)}, []int{crowd, crowd})
	oldest := rig.Only(r, "thread of that title", rig.Call(r, api.ThreadsList, api.ListParams{Title: "Task 7."}).Threads)
	r.Watch(oldest.ID).Complete("Go on")
}

func TestLaunchesExitsAndKillsThatOverlapAnUpgradeLeaveOneBackupAndASoundDatabase(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	seedEarlier(r, 200)
	home := config.Home(r.ReinsHome)
	// The first server is killed as soon as it has begun on the database.
	first := r.Command("serve")
	wait := r.Start(first)
	for ctx := r.Context(); must(filepath.Glob(home.Database()+"-wal")) == nil; time.Sleep(time.Millisecond) {
		r.Must(ctx.Err())
	}
	r.Must(first.Process.Kill())
	wait()
	var waits []func() rig.Output
	for range 4 {
		waits = append(waits, r.Start(r.Command("threads", "--json")), r.Start(r.Command("stop")))
	}
	for _, wait := range waits {
		out := wait() // A stop may cut a listing short, but nobody may meet another's lock.
		r.Want("no launch met a busy or damaged database: "+out.Stderr, !strings.Contains(out.Stderr, "database"))
	}
	r.Run("stop")
	r.Serve()
	rig.Only(r, "thread of that title", rig.Call(r, api.ThreadsList, api.ListParams{Title: "Task 0."}).Threads)
	r.Stop()
	r.Must(store.Check(home.Database()))
	for _, path := range []string{home.Database(), rig.Only(r, "backup", must(filepath.Glob(home.Database()+"*.backup")))} {
		db := connect(path)
		r.Want(path+" is whole", slices.Equal(column(db, "SELECT * FROM pragma_integrity_check UNION ALL SELECT count(*) FROM items"), []string{"ok", "200"}))
		check(db.Close())
	}
}
