package rewind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"reins/app/api"
	"reins/thread"
)

func (j *job) apply() error {
	if err := j.check(); err != nil {
		return err
	}
	r := &j.record
	if err := j.saveFirst(); err != nil {
		return err
	}
	// From here on, a client that leaves must not stop it half way.
	j.objects.ctx = context.WithoutCancel(j.ctx)
	written, err := j.writeAll(r.Writes)
	if err == nil {
		err = j.changeConversation()
	}
	if err == nil {
		r.Unfinished = false
		return j.finish(r)
	}
	for i, w := range written {
		written[i] = write{Path: w.Path, Old: w.New, New: w.Old}
	}
	problem := *thread.AsProblem(err)
	if _, backErr := j.writeAll(written); backErr != nil {
		problem.Remedy = fmt.Sprintf("Some files were changed and could not be put back; none is lost. Once the cause is mended, undo rewind %d.", r.ID)
		return cmp.Or[error](j.finishBroken(r), &problem)
	}
	problem.Message += " Nothing was changed."
	return cmp.Or[error](j.Store.DeleteRewind(j.thread.ID, r.ID), &problem)
}

func (j *job) check() error {
	if j.params.Stamp != "" && j.params.Stamp != j.plan.Stamp {
		return errMoved
	}
	if conflicts := j.paths(api.FateConflict); len(conflicts) > 0 {
		return thread.Problemf(thread.ProblemConflict, "Nothing was changed, because of a conflict in %s.", thread.Paths(conflicts, 5)).WithRemedy("Leave out each such file, or take its old version.")
	}
	if len(j.record.Writes) == 0 && j.plan.Conversation == "" && j.record.Undoes == 0 {
		return thread.Invalidf("There is nothing to undo: no file would change.")
	}
	return nil
}

// saveFirst makes lasting all that an undo needs, before anything is written.
func (j *job) saveFirst() error {
	r := &j.record
	if len(r.Writes) > 0 {
		var blobs []thread.Checkpoint
		for _, w := range r.Writes {
			blobs = append(blobs, thread.Checkpoint(w.Old.Blob), thread.Checkpoint(w.New.Blob))
		}
		if err := j.Checkpoints.Hold(j.thread, blobs...); err != nil {
			return err
		}
		if err := j.objects.save(r.Writes); err != nil {
			return err
		}
	}
	if r.CutBefore != 0 || r.Uncut != 0 {
		last, err := j.Store.LastCut(j.thread.ID)
		if r.Cut = last + 1; err != nil {
			return err
		}
	}
	r.Unfinished = true
	return j.Store.SaveRewind(j.thread.ID, r.ID, true, r)
}

func (r *record) scratch() string { return fmt.Sprintf(".reins-%d.tmp", r.At) }

// writeAll deletes first, to make way. It stops at an error, and returns the writes that it made.
func (j *job) writeAll(writes []write) ([]write, error) {
	writes = slices.SortedStableFunc(slices.Values(writes), func(a, b write) int { return cmp.Compare(a.New.Mode, b.New.Mode) })
	var coming []version
	for _, w := range writes {
		coming = append(coming, w.New)
	}
	for i, w := range writes {
		var err error
		if _, known := j.objects.contents[w.New.Blob]; !known && !w.New.absent() {
			err = j.objects.load(coming[i:]...)
		}
		content, readErr := j.objects.read(w.New)
		if err = cmp.Or(err, readErr); err == nil && j.beforeWrite != nil {
			err = j.beforeWrite(w.Path)
		}
		if err == nil {
			err = j.disk.put(w, content, j.record.scratch())
		}
		if _, isProblem := errors.AsType[*thread.Problem](err); isProblem {
			return writes[:i], err
		} else if err != nil {
			return writes[:i], thread.Problemf(thread.ProblemForbidden, "`%s` could not be written: %v.", w.Path, err).WithRemedy("Check its folder's permissions and the free space, or leave it out.")
		}
		if !j.objects.made[w.New.Blob] {
			delete(j.objects.contents, w.New.Blob)
		}
	}
	return writes, nil
}

func (j *job) changeConversation() (err error) {
	switch r := &j.record; {
	case r.CutBefore != 0:
		r.Cut, err = j.Engine.Cut(j.thread.ID, r.CutBefore)
	case r.Uncut != 0:
		r.Cut, err = j.Engine.Uncut(j.thread.ID, r.Uncut)
	case r.Omit != nil:
		err = j.Engine.Omit(j.thread.ID, j.turns[r.Omit.Turn].Turn.Number, r.Omit.Omitted)
	}
	return err
}

// finishBroken ends a rewind that stopped somewhere. Its marker offers the undo, which puts back whatever it did write.
func (j *job) finishBroken(r *record) error {
	last, err := j.Store.LastCut(j.thread.ID)
	if err != nil {
		return err
	}
	if last < r.Cut {
		r.Cut = 0
	}
	for _, w := range r.Writes {
		if j.disk.root != nil {
			_ = j.disk.root.Remove(path.Join(path.Dir(w.Path), r.scratch())) // At most one is there.
		}
	}
	r.Label = "Reins could not finish " + r.Subject + ". Undo it to put back what it did change"
	return j.finish(r)
}

// Recover owns up to the rewinds that were under way when a server died. It changes no file of the user's.
func (r *Rewinder) Recover(ctx context.Context) error {
	ids, err := r.Store.ThreadsBeingRewound()
	for _, id := range ids {
		j, openErr := r.open(ctx, api.RewindParams{Thread: id})
		if openErr == nil {
			last := len(j.records) - 1
			j.record, j.records = *j.records[last], j.records[:last]
			if j.record.Adopts {
				j.enterProject()
			}
			openErr = j.finishBroken(&j.record)
			j.disk.close()
		}
		err = errors.Join(err, openErr)
	}
	return err
}
