package changes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"reins/app/api"
	"reins/thread"
)

// Read shows a file of a workspace, as a patch that changes nothing.
func Read(workspace, path string) (api.FileContent, error) {
	file, err := readFile(workspace, path, true)
	content, isText := describe(version{}, file)
	if isText && file.size > 0 {
		patch, lines := signed(" ", file.data)
		content.Patch = fmt.Sprintf("@@ -1,%d +1,%[1]d @@\n%s", lines, patch)
	}
	return content, err
}

// Locate returns the full path of a file that is in a workspace.
func Locate(workspace, path string) (string, error) {
	path = filepath.Clean(path) // As Join has it: after a link, the system takes ".." to mean another folder.
	err := within(workspace, path, func(root *os.Root) error {
		_, err := root.Stat(path)
		return err
	})
	return filepath.Join(workspace, path), err
}

// readFile gives, for a link that it is not to follow, the link's target.
func readFile(workspace, path string, follow bool) (v version, err error) {
	path = filepath.Clean(path) // As in Locate.
	err = within(workspace, path, func(root *os.Root) error {
		if target, err := root.Readlink(path); err == nil && !follow {
			v = version{[]byte(target), int64(len(target))}
			return nil
		}
		info, err := root.Stat(path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return errors.New("it is not a plain file")
		}
		if v.size = info.Size(); v.size <= largest {
			v.data, err = root.ReadFile(path)
		}
		return err
	})
	return v, err
}

// within lets no path or link lead out of the workspace, and explains a failure.
func within(workspace, path string, use func(*os.Root) error) error {
	root, err := os.OpenRoot(workspace)
	if err == nil {
		err = errors.Join(use(root), root.Close())
	}
	if errors.Is(err, fs.ErrNotExist) {
		return thread.Problemf(thread.ProblemNotFound, "There is no file `%s` in the workspace.", path).WithRemedy("It may have been moved or deleted.")
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return thread.Invalidf("`%s` cannot be opened: %v.", path, err).WithRemedy("Choose a readable file inside the workspace.")
	}
	return nil
}
