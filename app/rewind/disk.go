package rewind

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"reins/app/checkpoints"
	"reins/thread"
)

var errMoved = thread.Problemf(thread.ProblemConflict, "The files or the thread have changed since the preview.").WithRemedy("Look again, then retry.")

// disk is a workspace. Paths are relative, with slashes, and no link in them is followed.
type disk struct {
	dir string
	// root is nil if the folder is gone.
	root *os.Root
}

func (d *disk) close() {
	if d.root != nil {
		_ = d.root.Close()
	}
}

// checkPath refuses a path outside the workspace or in a repository's own folder, by any name that a file system takes for it.
func checkPath(name string) error {
	_, err := filepath.Localize(name)
	if err != nil && (runtime.GOOS == "windows" || !fs.ValidPath(strings.ToValidUTF8(name, "_"))) || name == "." ||
		slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
			return strings.EqualFold(strings.TrimRight(part, ". "), ".git") || strings.EqualFold(part, "git~1")
		}) {
		return thread.Invalidf("`%s` is not a file that Reins may write: it lies outside the workspace, or in `.git`.", name)
	}
	return nil
}

// stat describes the file itself or, if there is one, the file or link that stands where a folder of its path should.
// It returns the path of what it describes, or "" if nothing is there.
func (d *disk) stat(name string) (string, fs.FileInfo, error) {
	for end := 0; ; end++ {
		if end < len(name) && name[end] != '/' {
			continue
		}
		info, err := d.root.Lstat(name[:end])
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return "", nil, nil
		case err != nil:
			return "", nil, err
		case end == len(name) && !info.IsDir() && d.spelledOtherwise(name, info):
			return "", nil, nil
		case end == len(name) || !info.IsDir():
			return name[:end], info, nil
		}
	}
}

// spelledOtherwise reports whether a file system that ignores case found the file under a name that it does not have.
func (d *disk) spelledOtherwise(name string, info fs.FileInfo) bool {
	dir, base := path.Split(name)
	other := strings.ToUpper(base)
	if other == base {
		other = strings.ToLower(base)
	}
	if twin, err := d.root.Lstat(dir + other); other == base || err != nil || !os.SameFile(info, twin) {
		return false
	}
	names, _ := d.names(path.Dir(name)) // With no names it is taken to be there.
	return !slices.Contains(names, base) && slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, base) })
}

func (d *disk) names(dir string) ([]string, error) {
	folder, err := d.root.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.Readdirnames(0)
}

// look returns a file as it is now, and a link's target. A folder is no file.
func (d *disk) look(name string) (v version, target string, err error) {
	found, info, err := d.stat(name)
	switch {
	case err != nil || found != name || info.IsDir():
		return v, "", err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err = d.root.Readlink(name)
		return versionWith(checkpoints.ModeLink, []byte(target)), target, err
	case !info.Mode().IsRegular():
		return v, "", errors.New("it is not an ordinary file")
	case info.Size() > largestSaved:
		return v, "", errors.New("it is too large to be saved first")
	}
	file, err := d.root.Open(name)
	if err != nil {
		return v, "", err
	}
	defer file.Close()
	v = version{Mode: checkpoints.ModeFile, Size: info.Size(), Perm: info.Mode().Perm()}
	if v.Perm&0o100 != 0 {
		v.Mode = checkpoints.ModeExecutable
	}
	v.Blob, err = blobOf(v.Size, file)
	return v, "", err
}

// walk visits all that is in a folder, and then the folder.
func (d *disk) walk(name string, visit func(name string, isDir bool) error) error {
	info, err := d.root.Lstat(name)
	if err != nil {
		return err
	}
	var names []string
	if info.IsDir() {
		names, err = d.names(name)
	}
	for _, child := range names {
		if err := d.walk(name+"/"+child, visit); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return visit(name, info.IsDir())
}

// obstacle names what would still be in the way of a file once those that go have gone, or is empty.
func (d *disk) obstacle(name string, goes func(string) bool) (string, error) {
	found, info, err := d.stat(name)
	if found == "" || found == name && !info.IsDir() {
		return "", err
	}
	var obstacle string
	err = d.walk(found, func(name string, isDir bool) error {
		if isDir || goes(name) {
			return nil
		}
		obstacle = name
		return fs.SkipAll
	})
	if obstacle != "" {
		return obstacle, nil
	}
	return "", err
}

// put makes one write, if the file is still as expected. The file is never seen half written. scratch is a name that no file has.
func (d *disk) put(w write, content []byte, scratch string) error {
	if w.New.absent() {
		if _, err := d.expect(w); err != nil {
			return err
		}
		defer d.prune(w.Path)
		return d.root.Remove(w.Path)
	}
	if obstacle, err := d.obstacle(w.Path, func(string) bool { return false }); err != nil || obstacle != "" {
		return cmp.Or[error](err, errMoved)
	}
	dir := path.Dir(w.Path)
	scratch = path.Join(dir, scratch)
	err := d.root.MkdirAll(dir, 0o777)
	if err == nil {
		err = d.create(scratch, w, content)
	}
	if err == nil {
		err = d.replace(scratch, w)
	}
	if err != nil {
		_ = d.root.Remove(scratch) // It may not have been made.
		d.prune(w.Path)
	}
	return err
}

// expect fails unless a file is as a write found it. It returns what is at the path, if anything.
func (d *disk) expect(w write) (fs.FileInfo, error) {
	now, _, err := d.look(w.Path)
	info, _ := d.root.Lstat(w.Path)
	if err == nil && (!now.is(w.Old) || now.absent() && info != nil && !info.IsDir()) {
		err = errMoved
	}
	return info, err
}

func (d *disk) replace(scratch string, w write) error {
	info, err := d.expect(w)
	if err == nil && info != nil && info.IsDir() {
		err = d.walk(w.Path, func(name string, isDir bool) error {
			if !isDir {
				return errMoved
			}
			return d.root.Remove(name)
		})
	}
	if err != nil {
		return err
	}
	return d.root.Rename(scratch, w.Path)
}

// create keeps the permissions that the file has or had, which a checkpoint does not know.
func (d *disk) create(name string, w write, content []byte) error {
	if w.New.Mode == checkpoints.ModeLink {
		return d.root.Symlink(string(content), name)
	}
	known := cmp.Or(w.Old.Perm, w.New.Perm)
	perm := cmp.Or(known, 0o666)
	if w.New.Mode != checkpoints.ModeExecutable && perm&0o100 != 0 {
		perm &^= 0o111
	} else if w.New.Mode == checkpoints.ModeExecutable && perm&0o100 == 0 {
		perm |= perm & 0o444 >> 2
	}
	file, err := d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err == nil && known != 0 {
		_ = file.Chmod(perm) // Past the umask, where the file system has permissions.
	}
	return cmp.Or(err, file.Sync(), file.Close())
}

// prune removes the folders above a file for as long as they are empty.
func (d *disk) prune(name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if found, info, _ := d.stat(dir); found != dir || !info.IsDir() || d.root.Remove(dir) != nil {
			return
		}
	}
}
