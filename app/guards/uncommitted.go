package guards

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reins/app/policy/shell"
	"reins/backends/paths"
	"reins/thread"
)

// overwrite is what a command puts in the place of the working tree's files.
type overwrite struct {
	// source is a revision; empty means the index, whose staged changes then survive.
	source string
	// paths is empty for all.
	paths []shell.Word
	// indexOnly leaves the working tree alone.
	indexOnly bool
}

// workTree opens the repository that a command acts on. It is not ok where there is none, and so nothing to lose.
func (in *inspection) workTree(use gitUse) (repo repository, ok bool, err error) {
	if use.Adrift {
		return repo, false, errAdrift
	} else if !paths.IsDir(use.Dir) || paths.Repository(paths.Real(use.Dir)) == "" {
		return repo, false, nil
	}
	repo, err = in.open(use)
	return repo, err == nil, err
}

func (in *inspection) discard(use gitUse) error {
	o := parse(use.args, map[string][]string{
		"checkout": {"-b", "-B", "--orphan"}, "switch": {"-c", "-C", "--create", "--orphan"}, "restore": {"-s", "--source"},
	}[use.name]...)
	forced := o.has("-f", "--force", "--discard-changes")
	if use.name == "reset" && !o.has("--hard") || use.name == "switch" && !forced || use.name == "checkout" && o.has("-b", "-B", "--orphan") && !forced {
		return nil
	}
	repo, ok, err := in.workTree(use)
	if !ok {
		return err
	}
	w := overwrite{paths: o.operands}
	if use.name == "restore" {
		w.source, w.indexOnly = o.last("-s", "--source"), o.has("-S", "--staged") && !o.has("-W", "--worktree")
		if o.has("-S", "--staged") {
			w.source = cmp.Or(w.source, "HEAD")
		}
	} else if len(o.operands) > 0 && o.dashes != 0 {
		if first := o.operands[0].Text; use.name != "checkout" || o.dashes > 0 || repo.isBranchOrCommit(first) {
			w.source, w.paths = first, o.operands[1:]
		}
	}
	if len(w.paths) == 0 && !o.has("-p", "--patch", "--pathspec-from-file") {
		if !forced && use.name != "reset" {
			return nil
		}
		w.source = cmp.Or(w.source, "HEAD")
	}
	files, err := repo.overwritten(w, o.has("--recurse-submodules"))
	if len(files) > 0 {
		in.lose(files, "It would discard the uncommitted changes in %s.", thread.Count(len(files), "file"))
	}
	return err
}

// isBranchOrCommit includes a remote's branch, of which checkout makes a local one.
func (r repository) isBranchOrCommit(name string) bool {
	return name == "-" || r.local.Commit(r.ctx, name) != "" || !strings.ContainsAny(name, "*?[") && r.line("for-each-ref", "--count=1", "refs/remotes/*/"+name) != ""
}

// pathspecs returns none, which means all, if any is unknown.
func pathspecs(words []shell.Word) []string {
	specs := []string{"--"}
	for _, word := range words {
		if hidden(word) {
			return specs[:1]
		}
		specs = append(specs, word.Text)
	}
	return specs
}

func (r repository) overwritten(w overwrite, submodules bool) (files []string, err error) {
	status := []string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=all"}
	if submodules || r.setting("submodule.recurse") == "true" {
		status[len(status)-1] = "--ignore-submodules=untracked"
	}
	entries, err := r.local.Entries(r.ctx, append(status, pathspecs(w.paths)...)...)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		// To bring back a deleted file loses nothing.
		staged, unstaged := entry[0] != ' ' && entry[0] != 'D', entry[1] != ' ' && entry[1] != 'D'
		if w.indexOnly && staged && entry[1] != ' ' || !w.indexOnly && (unstaged || staged && w.source != "") {
			files = append(files, entry[3:])
		}
	}
	if w.source == "" || w.indexOnly {
		return files, nil
	}
	source := r.local.Commit(r.ctx, w.source)
	if source == "" {
		return files, nil
	}
	// A file that the source has and the index lacks replaces an untracked one.
	added, err := r.local.Entries(r.ctx, slices.Concat([]string{"diff-index", "--cached", "--name-only", "-z", "--no-renames", "--diff-filter=D", source}, pathspecs(w.paths))...)
	top := r.line("rev-parse", "--show-toplevel")
	for _, name := range added {
		if _, err := os.Lstat(filepath.Join(top, name)); err == nil {
			files = append(files, name)
		}
	}
	return files, err
}

// clean asks git for a dry run, which is given only flags that are known to choose files.
func (in *inspection) clean(use gitUse) error {
	o := parse(use.args, "-e", "--exclude")
	if o.dryRun() {
		return nil
	}
	repo, ok, err := in.workTree(use)
	if !ok {
		return err
	}
	args := []string{"clean", "--dry-run"}
	for _, f := range o.flags {
		if f.is("-e", "--exclude") {
			args = append(args, "--exclude="+f.value)
		} else if f.is("-d", "-x", "-X", "-f", "--force") {
			args = append(args, f.name)
		}
	}
	lines, err := repo.lines(append(args, pathspecs(o.operands)...)...)
	var doomed []string
	for _, line := range lines {
		name, removed := strings.CutPrefix(line, "Would remove ")
		if plain, err := strconv.Unquote(name); err == nil {
			name = plain
		}
		if files, _ := filesIn(filepath.Join(repo.local.Dir, name)); removed && len(files) > 0 {
			doomed = append(doomed, name)
		}
	}
	if len(doomed) > 0 {
		in.lose(doomed, "It would delete %s, which no commit holds.", thread.Count(len(doomed), "untracked path"))
	}
	return err
}
