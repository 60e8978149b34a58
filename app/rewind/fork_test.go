package rewind

import (
	"os"
	"path/filepath"
	"testing"

	"reins/app/api"
	"reins/app/changes"
	"reins/app/fork"
	"reins/store"
	"reins/thread"
)

// fork copies the main thread through a turn, in the same folder.
func (w *world) fork(through int, asThen bool) {
	must(fork.Copy(w.Context(), w.Store, fork.Plan{
		From: w.main, Through: through, AsThen: asThen, To: thread.Thread{ID: "fork", Project: "project", Workspace: w.dir},
		Equip: func(to thread.Thread) error { return w.Inherit(w.main.ID, to.ID, through, asThen) },
	}))
}

func TestAForkDoesNotUndoWhatItsOriginHas(t *testing.T) {
	w := newWorld(t, files{"undone": "u\n", "reverted": "r\n", "plain": "p\n"})
	w.edits(files{"plain": "put aside\n"})
	w.apply(first)
	w.edits(files{"undone": "U\n"})
	turn := w.edits(files{"reverted": "R\n", "plain": "P\n"})
	w.apply(api.RewindParams{OnlyTurn: 1, KeepConversation: true})
	for _, file := range must(changes.History{Checkpoints: w.Checkpoints, Thread: w.main, Git: must(w.Checkpoints.Git(w.main))}.Turn(w.Context(), turn)).Files {
		if file.Path == "reverted" {
			w.apply(api.RewindParams{Revert: &api.Revert{Scope: api.ScopeTurn, File: file}})
		}
	}
	w.fork(2, false)
	// The user makes the same changes by hand.
	w.put("undone", "U\n")
	w.put("reverted", "R\n")

	if _, err := w.Apply(w.Context(), api.RewindParams{Thread: "fork", Undo: 2}); !thread.IsProblem(err, thread.ProblemNotFound) {
		t.Errorf("undoing a rewind of the origin's: %v", err)
	}
	made := must(w.Apply(w.Context(), api.RewindParams{Thread: "fork", BeforeTurn: 1}))
	w.expect(files{"undone": "U\n", "reverted": "R\n", "plain": "p\n"})
	if marker := must(w.Store.Item("fork", must(w.Store.LastSeq("fork")))); marker.Rewind.ID != made.ID {
		t.Errorf("the last item is %+v", marker)
	}
}

func TestAForkWithTheFilesOfItsTurnIgnoresLaterRewinds(t *testing.T) {
	w := newWorld(t, files{"file": "a\n"})
	w.edits(files{"file": "A\n"})
	w.apply(api.RewindParams{BeforeTurn: 1, KeepConversation: true})
	w.fork(1, true)
	w.put("file", "A\n") // As its checkout does.
	must(w.Apply(w.Context(), api.RewindParams{Thread: "fork", BeforeTurn: 1}))
	w.expect(files{"file": "a\n"})
}

func TestAForkWithTheFilesOfItsTurnKnowsATurnThatWasUndoneLater(t *testing.T) {
	w := newWorld(t, files{"one": "a\n", "two": "b\n"})
	w.edits(files{"one": "A\n"})
	w.edits(files{"two": "B\n"})
	last := must(w.Store.LastSeq("main"))
	w.ok(w.Store.Save(store.Batch{ThreadID: "main", Endings: []store.Ending{{Turn: 2, Seq: last}}}))
	w.apply(api.RewindParams{OnlyTurn: 1})
	w.fork(2, true)
	if veil := must(w.Store.Veil("fork")); len(veil) != 0 {
		t.Errorf("the fork has a turn's changes, and strikes it out: %v", veil)
	}
	if after := must(w.Store.Item("fork", last+1)); after.From != "main" {
		t.Errorf("after its turns comes %+v", after)
	}
}

func TestEditCallsStillExplainTheirChangesInAnotherFolder(t *testing.T) {
	w := newWorld(t, files{"file": "a\n"})
	w.edits(files{"file": "A\n"})
	moved := filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "moved")
	w.ok(os.Rename(w.dir, moved))
	w.dir, w.main.Workspace = moved, moved
	w.ok(w.Store.Save(store.Batch{ThreadID: "main", Thread: &w.main}))
	made := w.apply(first)
	if w.expect(files{"file": "a\n"}); len(made.Plan.Notes) != 0 || made.Plan.Files[0].Unexplained {
		t.Errorf("the plan is %+v", made.Plan)
	}
}

func TestACheckOutGivesEveryKindOfFileAndKeepsIgnoredOnes(t *testing.T) {
	wanted := files{".gitignore": ".env\n", ".env": "key", "run": "exec:x", "link": "link:run", "file": "f", "folder/in": "i"}
	w := newWorld(t, wanted)
	checkpoint := w.checkpoint()
	for path, content := range (files{"run": "x", "link/in": "l", "file/in": "now a folder", "folder": "link:file", "new/deep": "n"}) {
		w.put(path, content)
	}
	w.ok(CheckOut(w.Context(), w.Checkpoints, w.main, checkpoint))
	w.expect(wanted)
}
