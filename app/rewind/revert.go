package rewind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"reins/app/api"
	"reins/app/changes"
	"reins/app/checkpoints"
	"reins/app/checkpoints/pack"
	"reins/thread"
)

func (j *job) aimAtChange(r api.Revert) error {
	file := r.File
	oldPath := cmp.Or(file.OldPath, file.Path)
	if err := cmp.Or(checkPath(file.Path), checkPath(oldPath), j.checkWorkspace()); err != nil {
		return err
	}
	if file.Skipped != "" {
		return thread.Invalidf("`%s` was never saved, so it cannot be reverted.", file.Path)
	}
	sides := j.savedSides
	if r.Scope.InRepository() {
		sides = j.repositorySides
	}
	old, now, err := sides(file)
	what := thread.Path(file.Path)
	if err == nil && r.Hunk != nil {
		what, oldPath = "a hunk of "+what, file.Path
		old, err = j.withoutHunk(old, now, *r.Hunk)
	}
	j.record.Subject, j.record.Label = "the revert of "+what, "Reverted "+what
	if oldPath != file.Path {
		j.edits[oldPath], old = []*edit{{turn: noTurn, old: old, overrides: true}}, version{}
	}
	j.edits[file.Path] = []*edit{{turn: noTurn, old: old, new: now, overrides: true}}
	return err
}

// side reads one side of a change by its blob.
func (j *job) side(side api.FileSide, read func(blob string) ([]byte, error)) (version, error) {
	if side.Mode == "" {
		return version{}, nil
	}
	mode, _ := strconv.ParseUint(side.Mode, 8, 32)
	if _, ok := pack.ParseID(side.Blob[:min(len(side.Blob), 40)]); !ok || strings.Trim(side.Blob, "0123456789abcdef") != "" ||
		!slices.Contains([]uint64{checkpoints.ModeFile, checkpoints.ModeExecutable, checkpoints.ModeLink}, mode) {
		return version{}, thread.Invalidf("Only a saved file or link can be reverted, and not a submodule.")
	}
	content, err := read(side.Blob)
	return j.objects.make(uint32(mode), content), err
}

func (j *job) savedSides(file api.ChangedFile) (old, now version, err error) {
	read := func(blob string) ([]byte, error) { return j.Checkpoints.Read(j.ctx, j.thread, blob) }
	old, err = j.side(file.Old, read)
	now, nowErr := j.side(file.New, read)
	return old, now, cmp.Or(err, nowErr)
}

// repositorySides returns the file as git would check it out, with its line endings and filters, and as it is on the disk.
func (j *job) repositorySides(file api.ChangedFile) (old, now version, err error) {
	if file.New.Mode != "" {
		if now, err = j.objects.present(file.Path); err != nil {
			return old, now, err
		}
		if changes.Stamp(j.thread.Workspace, file.Path) != file.New.Stamp {
			return old, now, thread.Invalidf("`%s` has changed since it was shown.", file.Path).WithRemedy("Look at it again.")
		}
	}
	g, err := j.Git(j.thread.Project, j.thread.Workspace)
	if err != nil {
		return old, now, err
	}
	old, err = j.side(file.Old, func(blob string) ([]byte, error) {
		prefix, err := g.Line(j.ctx, "rev-parse", "--show-prefix")
		if err != nil || file.Old.Mode == "120000" {
			return g.Read(j.ctx, "cat-file", "blob", blob)
		}
		return g.Read(j.ctx, "cat-file", "--filters", "--path="+prefix+cmp.Or(file.OldPath, file.Path), blob)
	})
	if file.Old.Mode == file.New.Mode && old.regular() && now.regular() { // Git may be set to disregard modes.
		old.Mode = now.Mode
	}
	return old, now, err
}

// withoutHunk returns the new side of a change with one run of lines as it was in the old.
func (j *job) withoutHunk(old, now version, h api.Hunk) (version, error) {
	misfit := thread.Invalidf("That hunk does not fit the file.").WithRemedy("Look at the file again, or revert it whole.")
	texts, err := j.objects.texts(old, now)
	if texts == nil || !old.regular() || !now.regular() {
		return old, cmp.Or[error](err, misfit)
	}
	before, after := slices.Collect(strings.Lines(texts[0])), slices.Collect(strings.Lines(texts[1]))
	if min(h.OldStart, h.NewStart) < 1 || min(h.OldLines, h.NewLines) < 0 || h.OldLines > len(before)-h.OldStart+1 || h.NewLines > len(after)-h.NewStart+1 {
		return old, misfit
	}
	oldEnd, newEnd := h.OldStart-1+h.OldLines, h.NewStart-1+h.NewLines
	lines := strings.Join(before[h.OldStart-1:oldEnd], "")
	// The lines on either side are unchanged, but for endings that git converts. The file's own win.
	for _, pair := range [][2]int{{h.OldStart - 2, h.NewStart - 2}, {oldEnd, newEnd}} {
		if min(pair[0], pair[1]) < 0 || pair[0] >= len(before) || pair[1] >= len(after) {
			continue
		}
		was, is := before[pair[0]], after[pair[1]]
		if strings.TrimRight(was, "\r\n") != strings.TrimRight(is, "\r\n") {
			return old, misfit
		}
		if was != is {
			lines = strings.ReplaceAll(lines, "\r\n", "\n")
		}
		if was != is && strings.HasSuffix(is, "\r\n") {
			lines = strings.ReplaceAll(lines, "\n", "\r\n")
		}
	}
	return j.objects.make(now.Mode, []byte(strings.Join(after[:h.NewStart-1], "")+lines+strings.Join(after[newEnd:], ""))), nil
}
