package files

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// writing is held from the last look at a file until it is written. It is one lock for all files, as a file can have many names.
var writing sync.Mutex

// current returns what is at a resolved path; a nil info if nothing is.
func current(resolved string) (info fs.FileInfo, data []byte, huge bool, err error) {
	file, info, err := openFile(resolved)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, false, nil
	} else if err != nil {
		return nil, nil, false, err
	}
	defer file.Close()
	data, whole, err := load(file, info, new(bytes.Buffer))
	return info, data, !whole, err
}

// commit writes all the files or none.
func commit(files []*drafted) error {
	files = slices.DeleteFunc(slices.Clone(files), func(f *drafted) bool { return !f.changed() })
	writing.Lock()
	defer writing.Unlock()
	for i, f := range files {
		if err := f.verify(files[:i]); err != nil {
			return err
		}
	}
	// Deletions come last, so that a crash in a move leaves two copies and not none.
	kept := slices.DeleteFunc(slices.Clone(files), func(f *drafted) bool { return !f.exists })
	files = slices.Concat(kept, slices.DeleteFunc(files, func(f *drafted) bool { return f.exists }))
	var tx transaction
	defer tx.close()
	for _, f := range files {
		if err := tx.apply(f); err != nil {
			if undoing := tx.undo(); undoing != nil {
				return fmt.Errorf("%w. Earlier changes could not all be undone, so check the files: %w", f.explain(err), undoing)
			}
			return fmt.Errorf("%w. All else is as it was", f.explain(err))
		}
	}
	for _, tidy := range tx.tidy {
		_ = tidy() // The change is made either way.
	}
	return nil
}

// verify checks that the file is as it was when the draft was made.
func (f *drafted) verify(others []*drafted) error {
	if f.isLink() {
		if now, err := os.Lstat(f.resolved); err != nil || !os.SameFile(now, f.was) {
			return f.explain(errRelinked)
		}
		return nil
	}
	now, data, _, err := current(f.resolved)
	switch {
	case err != nil:
		return f.explain(err)
	case (now == nil) != (f.was == nil) || !bytes.Equal(data, f.before):
		return fmt.Errorf("%s has changed while this call waited. Read it again, then repeat the change", f.name)
	case f.exists && slices.ContainsFunc(others, func(other *drafted) bool { return other.exists && os.SameFile(other.was, f.was) }):
		return fmt.Errorf("%s is in the patch twice, under two names. Change it under one", f.name)
	}
	if f.like == f.was {
		f.like = now // Its mode may have changed during the wait.
	}
	return nil
}

// transaction remembers how to take back what it did.
type transaction struct {
	dirs          []*os.Root
	reverse, tidy []func() error
}

func (tx *transaction) apply(f *drafted) error {
	dir, err := tx.enter(filepath.Dir(f.resolved))
	if err != nil {
		return err
	}
	name := filepath.Base(f.resolved)
	var reverse func() error
	switch {
	case !f.exists:
		aside := spareName()
		err = dir.Rename(name, aside)
		reverse = func() error { return dir.Rename(aside, name) }
		tx.tidy = append(tx.tidy, func() error { return dir.Remove(aside) })
	case f.was == nil:
		err = create(dir, name, f.after, f.like)
		reverse = func() error { return dir.Remove(name) }
	case f.was.Size() > largest:
		return errors.New("it is too large to be replaced. Delete it in a patch of its own")
	default:
		err = replace(dir, name, f.before, f.after, f.like)
		reverse = func() error { return replace(dir, name, f.after, f.before, f.was) }
	}
	if err == nil {
		tx.reverse = append(tx.reverse, reverse)
	}
	return err
}

// enter opens a folder, and makes it if need be.
func (tx *transaction) enter(path string) (*os.Root, error) {
	dir, err := enter(path)
	if errors.Is(err, fs.ErrNotExist) && path != filepath.Dir(path) {
		var parent *os.Root
		if parent, err = tx.enter(filepath.Dir(path)); err != nil {
			return nil, err
		}
		name := filepath.Base(path)
		if err := parent.Mkdir(name, 0o777); err != nil {
			return nil, err
		}
		tx.reverse = append(tx.reverse, func() error { return parent.Remove(name) })
		dir, err = descend(parent, name)
	}
	if err == nil {
		tx.dirs = append(tx.dirs, dir)
	}
	return dir, err
}

func (tx *transaction) undo() (err error) {
	for _, reverse := range slices.Backward(tx.reverse) {
		err = errors.Join(err, reverse())
	}
	return err
}

func (tx *transaction) close() {
	for _, dir := range tx.dirs {
		dir.Close()
	}
}
