package files

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"reins/backends/diffs"
	"reins/backends/native/tools"
	"reins/backends/native/tools/files/textfile"
	"reins/backends/paths"
	"reins/thread"
)

// draft is the changes of one call, made in memory.
type draft struct {
	call  *tools.Call
	files []*drafted
}

// drafted is one file, as it was and as it is to be.
type drafted struct {
	target
	// was is nil if the file did not exist. The file is to have the mode and owner of like.
	was, like     fs.FileInfo
	before, after []byte
	exists        bool
	// known means that the model has read the file, or written all of it.
	known bool
	// huge means that before is only the start. Such a file can only be deleted.
	huge    bool
	movedTo *drafted
}

// change has a plan judged and carries it out. The plan returns the result's text.
// A file that the model may not yet read is not looked at before the decision, which is then made on the preview.
func change(ctx context.Context, call *tools.Call, targets []target, preview func() []thread.FileDiff, plan func(*draft) (string, error)) (result tools.Result, err error) {
	describe(call, thread.ToolEdit, targets[0].path, targets...)
	blind := slices.ContainsFunc(targets, func(t target) bool { return !t.open(call.Workspace) })
	if blind {
		call.Record.Diffs = preview()
		if err := permit(ctx, call, targets...); err != nil {
			return result, err
		}
	}
	d := &draft{call: call}
	if result.Text, err = plan(d); err != nil {
		return tools.Result{}, err
	}
	if call.Record.Diffs = d.diffs(); !blind {
		if err := permit(ctx, call, targets...); err != nil {
			return tools.Result{}, err
		}
	}
	if err := commit(d.files); err != nil {
		return tools.Result{}, err
	}
	result.Seen = map[string]string{}
	for _, f := range d.files {
		if !f.exists {
			result.Seen[f.resolved] = ""
		} else if f.known {
			result.Seen[f.resolved] = hash(f.after)
		}
	}
	return result, nil
}

// file returns the draft of a file, which need not exist.
func (d *draft) file(t target) (*drafted, error) {
	if i := slices.IndexFunc(d.files, func(f *drafted) bool { return f.resolved == t.resolved }); i >= 0 {
		return d.files[i], nil
	}
	if slices.ContainsFunc(d.files, func(f *drafted) bool { return f.isLink() && f.resolved == paths.Entry(t.path) }) {
		return nil, fmt.Errorf("%s is a link. Delete it in a patch of its own", t.name)
	}
	f := &drafted{target: t}
	var err error
	if f.was, f.before, f.huge, err = current(t.resolved); err != nil {
		return nil, t.explain(err)
	}
	f.like, f.after, f.exists = f.was, f.before, f.was != nil
	if seen := d.call.Seen(t.resolved); seen != "" && f.exists {
		if f.known = seen == hash(f.before); !f.known && !f.huge {
			return nil, fmt.Errorf("%s has changed since you last read it. Read it again, then repeat the change", t.name)
		}
	}
	d.files = append(d.files, f)
	return f, nil
}

// text returns the draft of a text file that exists.
func (d *draft) text(t target) (*drafted, textfile.File, error) {
	f, err := d.file(t)
	if err != nil {
		return nil, textfile.File{}, err
	}
	if !f.exists {
		return nil, textfile.File{}, t.missing(d.call.Workspace, fs.ErrNotExist)
	}
	text, err := f.decode()
	return f, text, err
}

func (f *drafted) decode() (textfile.File, error) {
	if f.huge {
		return textfile.File{}, fmt.Errorf("%s is larger than %d MB. Change it with a command", f.name, largest>>20)
	}
	text, err := textfile.Decode(f.after)
	if err != nil {
		return text, f.explain(err)
	}
	return text, nil
}

// restore puts the secrets of a file back in place of their marks.
func (d *draft) restore(file textfile.File, texts ...*string) (err error) {
	for _, text := range texts {
		if *text, err = d.call.Redactor.Restore(*text, file.Text); err != nil {
			return err
		}
	}
	return nil
}

// put gives a file a whole new text.
func (d *draft) put(t target, content string) (*drafted, error) {
	f, err := d.file(t)
	if err != nil {
		return nil, err
	}
	text, err := f.decode()
	if err != nil {
		return nil, err
	}
	if f.exists && !f.known && text.Text != "" {
		return nil, fmt.Errorf("%s already exists, and you have not read it. Read it before you replace it", t.name)
	}
	if err := d.restore(text, &content); err != nil {
		return nil, err
	}
	if f.after, err = text.Rewrite(content); err != nil {
		return nil, t.explain(err)
	}
	f.exists, f.known = true, true
	return f, nil
}

func (f *drafted) isLink() bool { return f.was != nil && f.was.Mode()&fs.ModeSymlink != 0 }

func (f *drafted) changed() bool {
	return f.exists != (f.was != nil) || f.exists && !bytes.Equal(f.before, f.after)
}

func (d *draft) diffs() (all []thread.FileDiff) {
	shown := func(data []byte) string {
		text, _ := textfile.Decode(data) // A binary file has no lines to show.
		return strings.ToValidUTF8(text.Text, "\uFFFD")
	}
	moved := func(f *drafted) bool {
		return f.was != nil && !f.exists && f.movedTo != nil && f.movedTo.exists && f.movedTo.was == nil
	}
	for _, f := range d.files {
		switch {
		case !f.changed() || slices.ContainsFunc(d.files, func(from *drafted) bool { return moved(from) && from.movedTo == f }):
		case f.was == nil:
			all = append(all, diffs.Between(f.path, thread.FileAdded, "", shown(f.after)))
		case f.exists:
			all = append(all, diffs.Between(f.path, thread.FileUpdated, shown(f.before), shown(f.after)))
		case moved(f):
			diff := diffs.Between(f.path, thread.FileUpdated, shown(f.before), shown(f.movedTo.after))
			diff.MovedTo = f.movedTo.path
			all = append(all, diff)
		default:
			all = append(all, diffs.Between(f.path, thread.FileDeleted, shown(f.before), ""))
		}
	}
	return all
}
