package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"reins/backends/diffs"
	"reins/backends/native/tools"
	"reins/backends/native/tools/files/patch"
	"reins/backends/native/tools/files/textfile"
	"reins/backends/paths"
	"reins/thread"
)

type patchArgs struct {
	Patch string `json:"patch"`
}

// step is a section of a patch, with its paths located.
type step struct {
	patch.Section
	from, to target
	// entry is from, but for a link it is the link itself, which is what a deletion or move removes.
	entry target
}

func applyPatch(ctx context.Context, call *tools.Call, args patchArgs) (tools.Result, error) {
	call.Record.Kind, call.Record.Title = thread.ToolEdit, "a patch"
	sections, err := patch.Parse(args.Patch)
	if err != nil {
		return tools.Result{}, err
	}
	var steps []step
	var targets []target
	for _, section := range sections {
		s := step{Section: section, from: locate(call, section.Path), to: locate(call, cmp.Or(section.MovedTo, section.Path))}
		s.entry = target{path: s.from.path, resolved: paths.Entry(s.from.path), name: s.from.name}
		steps, targets = append(steps, s), append(targets, s.from, s.to)
	}
	preview := func() (all []thread.FileDiff) {
		for _, s := range steps {
			all = append(all, s.preview())
		}
		return all
	}
	return change(ctx, call, slices.Compact(targets), preview, func(d *draft) (string, error) {
		var done []string
		for _, s := range steps {
			text, err := s.apply(d)
			if err != nil {
				return "", fmt.Errorf("no file was changed: %w", err)
			}
			done = append(done, text)
		}
		if !slices.ContainsFunc(d.files, (*drafted).changed) {
			return "", errors.New("the patch would change nothing. Mark removed lines with - and added ones with +")
		}
		return strings.Join(done, "\n"), nil
	})
}

func (s step) preview() thread.FileDiff {
	var hunks strings.Builder
	for _, hunk := range s.Hunks {
		hunks.WriteString(diffs.Between("", s.Change, hunk.Old, hunk.New).Patch)
	}
	diff := diffs.FromHunks(s.from.path, s.Change, hunks.String())
	if s.to != s.from {
		diff.MovedTo = s.to.path
	}
	return diff
}

func (s step) apply(d *draft) (done string, err error) {
	switch s.Change {
	case thread.FileAdded:
		_, err = d.put(s.from, s.Hunks[0].New)
		return "Added " + s.from.name + ".", err
	case thread.FileDeleted:
		_, err = d.remove(s.entry)
		return "Deleted " + s.from.name + ".", err
	}
	done = "Updated " + s.from.name + "."
	if s.to != s.from {
		done = "Moved " + s.from.name + " to " + s.to.name + "."
		if err := s.move(d); err != nil || len(s.Hunks) == 0 {
			return done, err
		}
	}
	f, text, err := d.text(s.to)
	if err != nil {
		return "", err
	}
	hunks := slices.Clone(s.Hunks)
	for i := range hunks {
		if err := d.restore(text, &hunks[i].Old, &hunks[i].New); err != nil {
			return "", err
		}
	}
	data, inexact, err := patch.Apply(text, hunks)
	if err != nil {
		return "", s.explain(d, text, err)
	}
	if f.after = data; inexact {
		done += inexactNote
	}
	return done, nil
}

func (s step) move(d *draft) error {
	from, err := d.remove(s.entry)
	if err != nil {
		return err
	}
	to, err := d.file(s.to)
	switch {
	case err != nil:
		return err
	case from.huge || from.isLink():
		return fmt.Errorf("%s is a link or very large. Move it with a command", s.from.name)
	case to.exists:
		return fmt.Errorf("%s already exists. Delete it first, or move %s elsewhere", s.to.name, s.from.name)
	}
	from.movedTo, to.exists, to.after, to.like, to.known, to.huge = to, true, from.after, from.like, from.known, false
	return nil
}

// remove deletes a file, or a link and not what it leads to.
func (d *draft) remove(entry target) (*drafted, error) {
	if info, err := os.Lstat(entry.resolved); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		d.files = append(d.files, &drafted{target: entry, was: info})
		return d.files[len(d.files)-1], nil
	}
	f, err := d.file(entry)
	if err != nil {
		return nil, err
	}
	if !f.exists {
		return nil, entry.missing(d.call.Workspace, fs.ErrNotExist)
	}
	f.exists = false
	return f, nil
}

func (s step) explain(d *draft, text textfile.File, err error) error {
	failure, ok := errors.AsType[*patch.Failure](err)
	if !ok {
		return s.from.explain(err)
	}
	hunk := s.Hunks[failure.Hunk]
	switch _, ambiguous := errors.AsType[textfile.Ambiguous](err); {
	case ambiguous:
		return fmt.Errorf("in %s, %w. Give it more context, or quote the enclosing function's line after @@", s.from.name, err)
	case errors.Is(err, patch.ErrAnchor):
		return fmt.Errorf("in %s, %w. %s", s.from.name, err, d.explainMiss(text, hunk.Anchors[len(hunk.Anchors)-1], ""))
	case !errors.Is(err, textfile.ErrMiss):
		return s.from.explain(err)
	}
	where := "in"
	if hunk.AtEnd {
		where = "at the end of"
	} else if len(hunk.Anchors) > 0 {
		where = "after its @@ line in"
	}
	return fmt.Errorf("hunk %d is not %s %s. %s", failure.Hunk+1, where, s.from.name, d.explainMiss(text, hunk.Old, hunk.New))
}
