package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"reins/backends/paths"
)

var errRelinked = errors.New("a link on the way to it has changed, or leads nowhere. Check the path and try again")

// enter opens a folder by its resolved path and follows no link, so that one made since the decision leads nowhere.
func enter(dir string) (*os.Root, error) {
	if filepath.Dir(dir) == dir {
		return os.OpenRoot(dir)
	}
	parent, err := enter(filepath.Dir(dir))
	if errors.Is(err, fs.ErrPermission) { // A folder may be passed without being listed.
		if paths.Real(dir) != dir {
			return nil, errRelinked
		}
		return os.OpenRoot(dir)
	} else if err != nil {
		return nil, err
	}
	defer parent.Close()
	return descend(parent, filepath.Base(dir))
}

func descend(parent *os.Root, name string) (*os.Root, error) {
	entry, err := parent.Lstat(name)
	switch {
	case err != nil:
		return nil, err
	case entry.Mode()&fs.ModeSymlink != 0:
		return nil, errRelinked
	case !entry.IsDir():
		return nil, fmt.Errorf("%s is a file, not a folder", name)
	}
	// With the dot, a pipe that has taken the folder's place is not opened.
	dir, err := parent.OpenRoot(name + "/.")
	if err != nil {
		return nil, err
	}
	if opened, err := dir.Stat("."); err != nil || !os.SameFile(entry, opened) {
		dir.Close()
		return nil, errRelinked
	}
	return dir, nil
}

var errFolder = errors.New("it is a folder. Use list to see what it holds")

// openIn opens a regular file, and nothing that could block or act on being opened.
func openIn(dir *os.Root, name string, flag int) (*os.File, fs.FileInfo, error) {
	entry, err := dir.Lstat(name)
	switch {
	case err != nil:
		return nil, nil, err
	case entry.IsDir():
		return nil, nil, errFolder
	case entry.Mode()&fs.ModeSymlink != 0:
		return nil, nil, errRelinked
	case entry.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
		return nil, nil, errors.New("it is a pipe, socket or device, not a file")
	}
	file, err := dir.OpenFile(name, flag|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil || !os.SameFile(entry, info) {
		file.Close()
		return nil, nil, errRelinked
	}
	return file, info, nil
}

func openFile(resolved string) (*os.File, fs.FileInfo, error) {
	dir, err := enter(filepath.Dir(resolved))
	if err != nil {
		return nil, nil, err
	}
	defer dir.Close()
	if filepath.Dir(resolved) == resolved {
		return nil, nil, errFolder
	}
	return openIn(dir, filepath.Base(resolved), os.O_RDONLY)
}
