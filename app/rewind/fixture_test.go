package rewind

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/app/checkpoints"
	"reins/app/config"
	"reins/app/engine"
	"reins/app/git"
	"reins/backends/diffs"
	"reins/store"
	"reins/thread"
)

// files is a workspace by path. A link's content starts with "link:", an executable's with "exec:", and an empty folder's is "dir:".
type files map[string]string

// world is a workspace with two threads, on the real store, engine and checkpoints. The tests play the agents.
type world struct {
	*testing.T
	*Rewinder
	dir         string
	home        config.Home
	main, other thread.Thread
	// clock gives turns and calls their times, so that none coincide.
	clock int64
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func newWorld(t *testing.T, start files) *world {
	t.Helper()
	w := &world{T: t, dir: must(filepath.EvalSymlinks(t.TempDir())), home: config.Home(t.TempDir()), clock: time.Now().Add(time.Hour).UnixMilli()}
	w.start()
	t.Cleanup(w.stop)
	w.ok(w.Store.SaveProject(thread.Project{ID: "project", Path: w.dir}))
	w.main, w.other = thread.Thread{ID: "main", Project: "project", Workspace: w.dir}, thread.Thread{ID: "other", Project: "project", Workspace: w.dir, Pinned: true}
	for _, each := range []thread.Thread{w.main, w.other} {
		w.ok(w.Store.Save(store.Batch{ThreadID: each.ID, Thread: &each, Record: &store.Record{}}))
	}
	for path, content := range start {
		w.put(path, content)
	}
	return w
}

func (w *world) start() {
	db := must(store.Open(w.home.Database()))
	w.Rewinder = &Rewinder{
		Store: db, Checkpoints: checkpoints.New(w.home, db, os.Environ),
		Engine: engine.New(engine.Config{Store: db, Publish: func(string, thread.Change) {}, Settled: func(thread.Thread) {}}),
		Git: func(_, dir string) (git.Git, error) {
			return git.Git{Dir: dir, Env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + string(w.home), "GIT_CONFIG_NOSYSTEM=1"}}, nil
		},
	}
	w.Checkpoints.Engine = w.Engine
	w.ok(w.Engine.Recover())
	w.ok(w.Recover(w.Context()))
}

func (w *world) stop() {
	w.Engine.Close()
	w.Checkpoints.Close()
	w.ok(w.Store.Close())
}

// restart also reclaims whatever nothing holds.
func (w *world) restart() {
	w.Checkpoints.Reclaim("project")
	w.stop()
	w.start()
}

// put replaces whatever is at a path or in its way; with no content, by nothing.
func (w *world) put(path, content string) {
	full := filepath.Join(w.dir, path)
	for dir := filepath.Dir(full); dir != w.dir; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			w.ok(os.Remove(dir))
		}
	}
	w.ok(os.RemoveAll(full))
	if content == "" {
		return
	}
	w.ok(os.MkdirAll(filepath.Dir(full), 0o755))
	if target, isLink := strings.CutPrefix(content, "link:"); isLink {
		w.ok(os.Symlink(target, full))
	} else if script, isScript := strings.CutPrefix(content, "exec:"); isScript {
		w.ok(os.WriteFile(full, []byte(script), 0o755))
	} else {
		w.ok(os.WriteFile(full, []byte(content), 0o644))
	}
}

func (w *world) files() files {
	found := files{}
	w.ok(filepath.WalkDir(w.dir, func(full string, entry fs.DirEntry, err error) error {
		path := filepath.ToSlash(must(filepath.Rel(w.dir, full)))
		switch {
		case path == ".git":
			return fs.SkipDir
		case entry.IsDir():
			if path != "." && len(must(os.ReadDir(full))) == 0 {
				found[path] = "dir:"
			}
		case entry.Type() == fs.ModeSymlink:
			found[path] = "link:" + must(os.Readlink(full))
		case must(entry.Info()).Mode()&0o100 != 0:
			found[path] = "exec:" + string(must(os.ReadFile(full)))
		default:
			found[path] = string(must(os.ReadFile(full)))
		}
		return err
	}))
	return found
}

func (w *world) expect(want files) {
	w.Helper()
	if got := w.files(); !maps.Equal(got, want) {
		w.Fatalf("the files are\n%q\nand not\n%q", got, want)
	}
}

func (w *world) tick() int64 { w.clock += 10; return w.clock }

func (w *world) checkpoint() thread.Checkpoint {
	taken := must(w.Checkpoints.Take(w.Context(), w.main))
	w.ok(w.Checkpoints.Hold(w.main, taken))
	return taken
}

// turn plays one of the main thread.
func (w *world) turn(work func()) thread.Turn {
	turn := thread.Turn{Number: must(w.Store.LastTurn("main")).Number + 1, Status: thread.TurnCompleted, StartedAt: w.tick()}
	w.ok(w.Store.Save(store.Batch{ThreadID: "main", Turns: []thread.Turn{turn}}))
	w.item(w.main, thread.Item{Kind: thread.ItemUser, Text: "Go on"})
	turn.Checkpoints = thread.TurnCheckpoints{Before: w.checkpoint(), Workspace: w.dir}
	work()
	turn.Checkpoints.After, turn.EndedAt = w.checkpoint(), w.tick()
	w.ok(w.Store.Save(store.Batch{ThreadID: "main", Turns: []thread.Turn{turn}}))
	return turn
}

// edits plays a turn of edit calls.
func (w *world) edits(changed files) thread.Turn {
	return w.turn(func() {
		for path, content := range changed {
			w.edit(w.main, path, content)
		}
	})
}

func (w *world) item(t thread.Thread, item thread.Item) int64 {
	item.Seq, item.Turn, item.At = must(w.Store.LastSeq(t.ID))+1, must(w.Store.LastTurn(t.ID)).Number, w.tick()
	w.ok(w.Store.Save(store.Batch{ThreadID: t.ID, Items: []thread.Item{item}}))
	return item.Seq
}

func (w *world) call(t thread.Thread, call thread.ToolCall) int64 {
	call.Outcome = thread.OutcomeOK
	return w.item(t, thread.Item{Kind: thread.ItemTool, Call: &call})
}

// edit is put by an edit call.
func (w *world) edit(t thread.Thread, path, content string) {
	full := filepath.Join(w.dir, path)
	call := thread.ToolCall{Kind: thread.ToolEdit, Paths: []string{full}}
	if old, isText := diffs.Text(full); isText && content != "" && !strings.HasPrefix(content, "link:") {
		call.Diffs = []thread.FileDiff{diffs.Between(full, thread.FileUpdated, old, strings.TrimPrefix(content, "exec:"))}
	}
	w.put(path, content)
	w.call(t, call)
}

func (w *world) try(params api.RewindParams) (api.Rewound, error) {
	params.Thread = "main"
	return w.Apply(w.Context(), params)
}

func (w *world) apply(params api.RewindParams) api.Rewound {
	w.Helper()
	made, err := w.try(params)
	w.ok(err)
	return made
}

func (w *world) undo(made api.Rewound) api.Rewound {
	w.Helper()
	return w.apply(api.RewindParams{Undo: made.ID})
}

func (w *world) preview(params api.RewindParams) api.RewindPlan {
	w.Helper()
	params.Thread = "main"
	plan, err := w.Preview(w.Context(), params)
	w.ok(err)
	return plan
}

// refused checks that a rewind fails with those words and changes nothing.
func (w *world) refused(params api.RewindParams, words string) {
	w.Helper()
	before, turns := w.files(), len(must(w.Store.Turns("main")))
	if _, err := w.try(params); err == nil || !strings.Contains(err.Error(), words) {
		w.Fatalf("got %v, and not a refusal that says %q", err, words)
	}
	if w.expect(before); len(must(w.Store.Turns("main"))) != turns {
		w.Fatal("the conversation changed")
	}
}
