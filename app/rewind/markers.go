package rewind

import (
	"fmt"
	"slices"

	"reins/app/api"
	"reins/thread"
)

// finish saves a rewind with its marker, and brings the earlier ones' markers up to date.
func (j *job) finish(r *record) error {
	j.records = append(j.records, r)
	for _, earlier := range j.records[:len(j.records)-1] {
		if r.Cut != 0 && !earlier.Inherited || earlier.ID == r.Undoes {
			if err := j.refresh(earlier); err != nil {
				return err
			}
		}
	}
	if len(r.Writes) > 0 && !r.Unfinished && j.params.Revert == nil {
		r.Label += " · " + thread.Count(len(r.Writes), "file") + " changed"
	}
	return j.mark(r, j.told(r))
}

// refresh takes the offer off the markers of a rewind that is undone. One whose effect outlasts a cut of its marker gets another.
func (j *job) refresh(r *record) error {
	shown := j.shownMarkers(r)
	if j.records.undoer(r) == nil {
		if len(shown) > 0 || r.Cut != 0 {
			return nil
		}
		if r.Omit != nil {
			turns, err := j.Store.PastTurns(j.thread.ID)
			if err != nil || turns[r.Omit.Turn].Cut {
				return err
			}
		}
		return j.mark(r, j.told(r))
	}
	for _, marker := range shown {
		if marker.Rewind.ID != 0 {
			if err := j.Engine.AmendNotice(j.thread.ID, marker.Seq, func(marker *thread.Item) { marker.Rewind.ID = 0 }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *job) shownMarkers(r *record) (shown []thread.Item) {
	for _, seq := range r.Markers {
		if marker, err := j.Store.Item(j.thread.ID, seq); err == nil {
			shown = append(shown, marker)
		}
	}
	return shown
}

// mark adds a marker, which the agent is given if there is anything to tell it.
func (j *job) mark(r *record, told string) error {
	marker := thread.Item{Text: r.Label + ".", Told: told != "", Rewind: thread.RewindMark{ID: r.ID, Label: r.Label}}
	if marker.Told {
		marker.Text = told
	}
	seq, err := j.Engine.Notice(j.thread.ID, marker)
	if err != nil {
		return err
	}
	r.Markers = append(r.Markers, seq)
	return j.Store.SaveRewind(j.thread.ID, r.ID, false, r)
}

// told is what an agent must know because the files are not as its conversation would have them.
func (j *job) told(r *record) string {
	const again = " Read a file again before you rely on it."
	switch {
	case r.Adopts:
		return ""
	case r.KeepFiles:
		return "The user changed which turns this conversation has, but left the files as they were, so they may not match it." + again
	case len(r.Writes) > 0 && (r.Cut == 0 && r.Omit == nil || r.Unfinished):
		var written []string
		for _, w := range r.Writes {
			written = append(written, w.Path)
		}
		return fmt.Sprintf("The user changed files outside this conversation (%s): %s.%s", r.Label, thread.Paths(written, 50), again)
	}
	kept := r.Left
	if r == &j.record {
		kept = slices.Concat(kept, j.paths(api.FateUnsaved))
	}
	if len(kept) > 0 {
		return fmt.Sprintf("The user changed which turns this conversation has, but these files stayed as they were and may not match it: %s.%s", thread.Paths(kept, 50), again)
	}
	return ""
}

func (j *job) paths(fate api.Fate) (paths []string) {
	for _, file := range j.plan.Files {
		if file.Fate == fate {
			paths = append(paths, file.Diff.Path)
		}
	}
	return paths
}

func (j *job) note(format string, args ...any) {
	j.plan.Notes = append(j.plan.Notes, fmt.Sprintf(format, args...))
}
