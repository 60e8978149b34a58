package rewind

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"reins/app/api"
	"reins/backends/diffs"
	"reins/thread"
)

const (
	// A preview has the patches of files up to largestShown each, until they have come to mostShown.
	largestShown = 1 << 20
	mostShown    = 16 << 20
)

// outcome is what becomes of one file. The write of one that is not changed is what its patch shows.
type outcome struct {
	api.RewindFile
	write
}

func (j *job) checkWorkspace() error {
	if j.disk.root == nil {
		return thread.Problemf(thread.ProblemNotFound, "The folder `%s` is gone.", j.thread.Workspace).WithRemedy("Put it back, or rewind only the conversation.")
	}
	return nil
}

// prepare completes the plan and the record, and returns an outcome for each of the plan's files.
func (j *job) prepare() ([]*outcome, error) {
	if err := j.aim(); err != nil {
		return nil, err
	}
	if err := j.checkWorkspace(); err != nil && len(j.edits) > 0 {
		return nil, err
	}
	j.record.ID, j.record.At, j.record.Turns = 1, time.Now().UnixMilli(), len(j.turns)
	if len(j.records) > 0 {
		j.record.ID = j.records[len(j.records)-1].ID + 1
	}
	stamp := sha256.New()
	fmt.Fprintln(stamp, j.record.ID, j.record.Turns)
	var outcomes []*outcome
	for _, name := range slices.Sorted(maps.Keys(j.edits)) {
		o, err := j.decide(name, j.edits[name])
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(stamp, o.write)
		outcomes = append(outcomes, o)
	}
	j.plan.Stamp = fmt.Sprintf("%x", stamp.Sum(nil))
	j.findObstacles(outcomes)
	for _, o := range outcomes {
		j.enter(o)
	}
	return slices.DeleteFunc(outcomes, func(o *outcome) bool { return o.Fate == "" }), nil
}

// enter adds an outcome to the plan and the record. With no fate, the file is already as it should be.
func (j *job) enter(o *outcome) {
	switch o.Fate {
	case api.FateChanged:
		j.record.Writes = append(j.record.Writes, o.write)
		fallthrough
	case "":
		for _, e := range j.edits[o.Path] {
			if e.turn != noTurn && !e.unsaved {
				j.record.Undone = append(j.record.Undone, e.found)
			}
		}
	case api.FateLeft:
		j.record.Left = append(j.record.Left, o.Path)
	}
	o.Diff = thread.FileDiff{Path: o.Path, Change: thread.FileUpdated}
	if o.Old.absent() && !o.New.absent() {
		o.Diff.Change = thread.FileAdded
	} else if o.New.absent() && !o.Old.absent() {
		o.Diff.Change = thread.FileDeleted
	}
	if o.Fate != "" {
		j.plan.Files = append(j.plan.Files, o.RewindFile)
	}
}

func (j *job) decide(name string, edits []*edit) (*outcome, error) {
	o := &outcome{write: write{Path: name}}
	some := func(is func(*edit) bool) bool { return slices.ContainsFunc(edits, is) }
	// oldest is the first edit whose old side is known.
	oldest := slices.IndexFunc(edits, func(e *edit) bool { return !e.unsaved || !e.old.absent() })
	if oldest < 0 {
		o.Fate, o.Reason = api.FateUnsaved, "It was ignored or too large, so it stays as it is."
		return o, nil
	}
	present, err := version{}, checkPath(name)
	if err == nil {
		present, err = j.objects.present(name)
	}
	if err != nil {
		o.Fate, o.Reason = api.FateConflict, "It cannot be touched: "+strings.TrimSuffix(err.Error(), ".")+"."
		return j.leaveIfAsked(o), nil
	}
	old := edits[oldest].old
	result, conflict, merged, err := j.reverse(present, edits)
	o.Old, o.New, o.Overrides = present, result, edits[0].overrides
	o.Unexplained = some(func(e *edit) bool { return e.unexplained && !e.old.is(e.new) })
	switch unsaved := some(func(e *edit) bool { return e.unsaved }); {
	case conflict != "":
		o.Fate, o.Reason, o.New, o.CanTakeOld = api.FateConflict, conflict, old, true
	case unsaved && result.is(present) && !old.is(present):
		o.Fate, o.Reason, o.New, o.CanTakeOld = api.FateUnsaved, "It became ignored or too large, so whose change this is cannot be told.", old, true
	case result.is(present) && some(func(e *edit) bool { return e.shared }):
		o.Fate, o.Reason = api.FateKept, "Another thread changed it."
	case result.is(present):
		o.Unexplained = false
	case unsaved:
		o.Fate, o.Reason = api.FateChanged, "For a while it was ignored or too large; what changed then is not undone."
	case merged || some(func(e *edit) bool { return e.shared }):
		o.Fate, o.Reason = api.FateChanged, "Other edits to it are kept."
	default:
		o.Fate = api.FateChanged
	}
	if o.CanTakeOld && named(j.params.TakeOld, name) {
		o.Fate, o.Overrides = api.FateChanged, j.record.Undoes == 0 && !j.record.Adopts
	}
	if o.CanTakeOld && old.is(present) {
		o.Fate = ""
	}
	if o.Fate == api.FateChanged && o.Reason == "" && o.Old.Blob == o.New.Blob {
		o.Reason = "Only its mode changes."
	}
	return j.leaveIfAsked(o), err
}

// named reports whether a client's list has a path, which it knows only as JSON spells it.
func named(list []string, path string) bool { return slices.Contains(list, string([]rune(path))) }

func (j *job) leaveIfAsked(o *outcome) *outcome {
	if o.Fate != "" && o.Fate != api.FateKept && named(j.params.Leave, o.Path) {
		o.Fate = api.FateLeft
	}
	return o
}

// reverse undoes edits on a file, newest first. Those that follow on from each other are undone as one.
func (j *job) reverse(present version, edits []*edit) (result version, conflict string, merged bool, err error) {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e *edit) bool { return e.unsaved || e.old.is(e.new) })
	if slices.ContainsFunc(edits, func(e *edit) bool { return e.tangled }) {
		return present, "Another thread changed it at the same time, and the two cannot be told apart.", false, nil
	}
	result = present
	for i := len(edits) - 1; i >= 0 && conflict == "" && err == nil; i-- {
		base := edits[i].new
		for i > 0 && edits[i-1].new.is(edits[i].old) {
			i--
		}
		merged = merged || !result.is(base)
		result, conflict, err = j.objects.merge(base, result, edits[i].old, false)
	}
	return result, conflict, merged, err
}

// findObstacles makes a conflict of each file that cannot be written because another stands in its path, or in its folder.
func (j *job) findObstacles(outcomes []*outcome) {
	goes, comes := map[string]bool{}, map[string]bool{}
	for _, o := range outcomes {
		if o.Fate == api.FateChanged {
			goes[o.Path], comes[o.Path] = o.New.absent(), !o.New.absent()
		}
	}
	for _, o := range outcomes {
		if !comes[o.Path] {
			continue
		}
		obstacle, err := j.disk.obstacle(o.Path, func(name string) bool { return goes[name] })
		for dir := path.Dir(o.Path); dir != "."; dir = path.Dir(dir) {
			if comes[dir] {
				obstacle = dir
			}
		}
		if err != nil || obstacle != "" {
			o.Fate, o.Reason, o.CanTakeOld = api.FateConflict, thread.Path(cmp.Or(obstacle, o.Path))+" is in its way. Move that, or leave this file.", false
		}
	}
}

func (j *job) addPatches(outcomes []*outcome) error {
	var shown []int
	var wanted []version
	budget := int64(mostShown)
	for i, o := range outcomes {
		if size := o.Old.Size + o.New.Size; o.Old.Blob != o.New.Blob && max(o.Old.Size, o.New.Size) <= largestShown && size <= budget {
			shown, wanted, budget = append(shown, i), append(wanted, o.New), budget-size
		}
	}
	if err := j.objects.load(wanted...); err != nil {
		return err
	}
	for _, i := range shown {
		o := outcomes[i]
		texts, err := j.objects.texts(o.Old, o.New)
		if err != nil {
			return err
		}
		if texts != nil {
			j.plan.Files[i].Diff = diffs.Between(o.Path, o.Diff.Change, texts[0], texts[1])
		}
	}
	return nil
}
