package rewind

import (
	"cmp"
	"slices"

	"reins/app/changes"
	"reins/store"
	"reins/thread"
)

// An adoption makes, in the project's folder, the changes that a thread made in its worktree.
// It is the reversal of their opposite, so it is previewed, merged, recorded and undone as any rewind is.

// enterProject has the job write to the project's folder.
func (j *job) enterProject() {
	j.disk.close()
	j.record.Adopts, j.thread.Workspace = true, j.thread.ProjectFolder()
	*j.disk, j.plan.Adoption = openDisk(j.thread.Workspace), true
}

func (j *job) aimAtProject() error {
	if j.thread.Worktree.Root == "" {
		return thread.Invalidf("This thread works in the project's folder, so its changes are there already.")
	}
	turns, err := j.Store.Turns(j.thread.ID)
	if err == nil && j.MayAdopt != nil {
		err = j.MayAdopt(j.thread.ID)
	}
	if err != nil {
		return err
	}
	made, err := changes.History{Checkpoints: j.Checkpoints, Thread: j.thread, Git: j.objects.git}.Whole(j.ctx, turns)
	if err != nil {
		return err
	} else if made.More > 0 {
		return thread.Invalidf("Too many files have changed to adopt them.").WithRemedy("Commit them in the worktree, and merge that.")
	}
	j.enterProject()
	j.record.Subject, j.record.Label = "the adoption into the project's folder", "Adopted into the project's folder"
	for _, file := range made.Files {
		if file.Skipped != "" {
			j.note("%s stays behind in the worktree. %s", thread.Path(file.Path), file.Skipped)
			continue
		}
		base, theirs, err := j.savedSides(file)
		if err != nil {
			return err
		}
		if file.OldPath != "" {
			j.want(file.OldPath, base, version{})
			base = version{}
		}
		j.want(file.Path, base, theirs)
	}
	return nil
}

// want asks for a file to go from one version to another. A path that one file leaves and another takes is wanted twice.
func (j *job) want(path string, from, to version) {
	if known := j.edits[path]; known != nil {
		from, to = cmp.Or(from, known[0].new), cmp.Or(to, known[0].old)
	}
	j.edits[path] = []*edit{{turn: noTurn, old: to, new: from}}
}

// Adoption returns the id by which a thread's latest adoption is undone, or 0 if none stands.
func (r *Rewinder) Adoption(threadID string) (int64, error) {
	past, err := store.Rewinds[*record](r.Store, threadID)
	for _, made := range slices.Backward(past) {
		if made.Adopts && made.Depth%2 == 0 && records(past).undoer(made) == nil {
			return made.ID, err
		}
	}
	return 0, err
}
