package worktrees

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/git"
	"reins/backends/diffs"
	"reins/store"
	"reins/thread"
)

const includeFile = ".worktreeinclude"

// copyIncluded copies the ignored files that the project lists into a new worktree.
func copyIncluded(ctx context.Context, g git.Git, tree store.Worktree) error {
	lists := []string{filepath.Join(tree.Repository, includeFile), filepath.Join(tree.Repository, tree.Prefix, includeFile)}
	if !slices.ContainsFunc(lists, exists) {
		return nil
	}
	for _, list := range lists {
		// Git takes a byte order mark and CRLF, but in UTF-16 it would match nothing and say nothing.
		if _, isText := diffs.Text(list); !isText && exists(list) {
			return thread.Invalidf("`%s` is not UTF-8 text, so git cannot read it.", list).WithRemedy("Save it as UTF-8.")
		}
	}
	g.Dir = tree.Repository
	names, err := g.Entries(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-per-directory="+includeFile)
	if err != nil {
		return err
	}
	for i := range names {
		names[i] = "./" + names[i] // A leading colon would be read as magic.
	}
	// A file that the worktree's branch does not ignore would be committed with the rest.
	for _, g.Dir = range []string{tree.Repository, tree.Root} {
		if names, err = feeding(g, names).Entries(ctx, "check-ignore", "-z", "--stdin"); err != nil && !exitedWith(err, 1) {
			return err
		}
	}
	root, err := os.OpenRoot(tree.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range names {
		if strings.HasSuffix(name, "/") { // A repository of its own.
			continue
		}
		if err := copyEntry(tree.Repository, root, filepath.Clean(name)); err != nil && !errors.Is(err, fs.ErrExist) {
			return thread.Problemf(thread.ProblemConflict, "`%s` could not be copied to the worktree: %v.", name, err).WithRemedy("Mend that, or take it out of `%s`.", includeFile)
		}
	}
	return nil
}

// copyEntry copies a file or a link. It replaces nothing, and writes through no link that leads out.
func copyEntry(from string, to *os.Root, name string) error {
	path := filepath.Join(from, name)
	info, err := os.Lstat(path)
	if err == nil {
		err = to.MkdirAll(filepath.Dir(name), 0o777)
	}
	if err != nil {
		return err
	}
	if target, err := os.Readlink(path); err == nil {
		if !filepath.IsAbs(target) && !filepath.IsLocal(filepath.Join(filepath.Dir(name), target)) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		return to.Symlink(target, name)
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := to.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}
