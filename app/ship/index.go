package ship

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reins/app/git"
)

// copyIndex keeps the time too, by which git knows the entries that may be stale.
func (r *repo) copyIndex(to string) error {
	from := filepath.Join(r.gitDir, "index")
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, data, 0o600), os.Chtimes(to, time.Time{}, info.ModTime()))
}

// stage makes g's index HEAD plus the chosen entries. Paths go to git as names, never as patterns.
func stage(ctx context.Context, g git.Git, chosen, others []entry) error {
	var unstage, add []string
	for _, e := range others {
		if e.Staged && e.from != "" {
			_, object, _ := strings.Cut(e.inHead, " ")
			unstage = append(unstage, "0 "+object+"\t"+e.name, e.inHead+"\t"+e.from)
		} else if e.Staged {
			unstage = append(unstage, e.inHead+"\t"+e.name)
		}
	}
	for _, e := range chosen {
		if e.unstaged == 'R' {
			add = append(add, e.from)
		}
		if e.unstaged != '.' {
			add = append(add, e.name)
		}
	}
	if err := updateIndex(ctx, g, unstage, "--index-info"); err != nil {
		return err
	}
	return updateIndex(ctx, g, add, "--add", "--remove", "--replace", "--stdin")
}

func updateIndex(ctx context.Context, g git.Git, records []string, args ...string) error {
	if len(records) == 0 {
		return nil
	}
	g.Stdin = strings.NewReader(strings.Join(records, "\x00") + "\x00")
	_, err := g.Change(ctx, append([]string{"update-index", "-z"}, args...)...)
	return err
}

// catchUp brings the user's index to the new commit for the chosen files, and for any that a hook added and they had not staged.
func (r *repo) catchUp(ctx context.Context, g git.Git, chosen, others []entry) error {
	committed, treeErr := g.Read(ctx, "diff-tree", "-r", "-z", "--root", "--name-only", "--no-commit-id", "--no-renames", "--ignore-submodules=none", "HEAD", "--")
	differing, indexErr := g.Read(ctx, "diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none", "HEAD", "--")
	if err := errors.Join(treeErr, indexErr); err != nil {
		return err
	}
	due := map[string]bool{}
	for _, name := range git.Split(committed) {
		due[name] = true
	}
	for _, e := range others {
		if e.Staged {
			due[e.name], due[e.from] = false, false
		}
	}
	for _, e := range chosen {
		due[e.name], due[e.from] = true, true
	}
	var records []string
	for pair := range slices.Chunk(git.Split(differing), 2) {
		if sides := strings.Fields(pair[0][1:]); due[pair[1]] {
			records = append(records, sides[0]+" "+sides[2]+"\t"+pair[1])
		}
	}
	// An editor's git status may hold the lock for a moment.
	err := updateIndex(ctx, g, records, "--index-info")
	for tries := 0; err != nil && tries < 20; tries++ {
		time.Sleep(100 * time.Millisecond)
		err = updateIndex(ctx, g, records, "--index-info")
	}
	_, _ = g.Change(ctx, "update-index", "-q", "--refresh") // It only spares later commands some reading.
	return err
}
