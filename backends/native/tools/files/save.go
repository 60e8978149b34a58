package files

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

func spareName() string { return ".reins-" + rand.Text()[:12] + ".tmp" }

// spare writes data to disk under a name of its own. It reports whether the file has all the
// attributes of like and original, each of which may be nil, and so can take their place.
func spare(dir *os.Root, data []byte, like fs.FileInfo, original *os.File) (name string, fit bool, err error) {
	name, mode := spareName(), fs.FileMode(0o666)
	if like != nil {
		mode = 0o600
	}
	file, err := dir.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", false, err
	}
	if _, err = file.Write(data); err == nil && like != nil {
		fit = inherit(file, like, original)
		fit = file.Chmod(like.Mode()) == nil && fit
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = dir.Remove(name) // The first error is the one to tell.
		return "", false, err
	}
	return name, fit, nil
}

func create(dir *os.Root, name string, data []byte, like fs.FileInfo) error {
	written, _, err := spare(dir, data, like, nil)
	if err == nil {
		if err = dir.Rename(written, name); err != nil {
			_ = dir.Remove(written) // The first error is the one to tell.
		}
	}
	return err
}

// replace swaps a whole new file in. Where that would lose a hard link or the owner, or the folder allows
// no new file, it writes in place; a spare copy then lasts until that is done.
func replace(dir *os.Root, name string, before, after []byte, like fs.FileInfo) error {
	// Opening it for writing respects a file that is read-only, which a rename would not.
	file, _, err := openIn(dir, name, os.O_WRONLY)
	if err != nil {
		return err
	}
	written, fit, err := spare(dir, after, like, file)
	file.Close() // Windows replaces no open file.
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	if fit && dir.Rename(written, name) == nil {
		return nil
	}
	if err = overwrite(dir, name, after); err != nil {
		if restoring := overwrite(dir, name, before); restoring != nil {
			return fmt.Errorf("%s, and the file may be damaged. Its new text is in %q beside it", err.Error(), written)
		}
	}
	if written != "" {
		_ = dir.Remove(written) // The outcome stands either way.
	}
	return err
}

// overwrite gives up no space before the data is written, so the old content still fits if the disk is full.
func overwrite(dir *os.Root, name string, data []byte) error {
	file, _, err := openIn(dir, name, os.O_WRONLY)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Truncate(int64(len(data)))
	}
	return errors.Join(err, file.Sync(), file.Close())
}
