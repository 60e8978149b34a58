package changes

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/backends/proc"
	"reins/thread"
)

// repository is the user's, seen from a workspace. Whatever git must write goes to a scratch index.
type repository struct {
	git git.Git
	// prefix leads from the top of the repository to the workspace.
	prefix string
	index  string
}

func openRepository(ctx context.Context, g git.Git) (repository, error) {
	if _, err := os.Stat(g.Dir); err != nil {
		return repository{}, thread.Problemf(thread.ProblemNotFound, "The folder `%s` is gone.", g.Dir)
	}
	g.Env = proc.Setenv(g.Env, "LC_ALL", "C")
	// A split index would be written to the repository.
	g.Env = proc.Setenv(g.Env, "GIT_CONFIG_PARAMETERS", strings.TrimSpace(proc.Getenv(g.Env, "GIT_CONFIG_PARAMETERS")+
		fmt.Sprintf(" 'core.splitIndex'='false' 'core.safecrlf'='false' 'core.bigFileThreshold'='%d' 'diff.autoRefreshIndex'='true'", largest)))
	prefix, err := g.Line(ctx, "rev-parse", "--show-prefix")
	if failure, failed := errors.AsType[*git.Failure](err); failed && strings.Contains(failure.Stderr, "not a git repository") {
		return repository{}, thread.Problemf(thread.ProblemMissing, "This folder is not a git repository, so it has no commits to compare with.").
			WithRemedy("A turn's and the whole thread's changes work in any folder. Or run `git init` here.")
	} else if err != nil {
		return repository{}, err
	}
	index, err := g.Line(ctx, "rev-parse", "--path-format=absolute", "--git-path", "index")
	return repository{g, prefix, index}, err
}

// withIndex runs git on a scratch index, which starts as a copy of the file named, if there is one, and is given more entries.
func (r repository) withIndex(ctx context.Context, original, entries string, use func(git.Git) error) error {
	dir, err := os.MkdirTemp("", "reins-index-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	index := filepath.Join(dir, "index")
	if err := copyIndex(original, index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	g := r.git
	g.Env = proc.Setenv(g.Env, "GIT_INDEX_FILE", index)
	if entries != "" {
		adding := g
		adding.Stdin = strings.NewReader(entries)
		if _, err := adding.Read(ctx, "update-index", "-z", "--index-info"); err != nil {
			return err
		}
	}
	err = use(g)
	if failure, failed := errors.AsType[*git.Failure](err); failed && g.Disarmed && strings.Contains(failure.Stderr, "filter") {
		return thread.Problemf(thread.ProblemForbidden, "Git needs one of this repository's own filters to compare these files.").WithRemedy("Trust the project in its settings.")
	}
	return err
}

// copyIndex keeps the file's time, by which git knows the entries that it cannot rely on.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// entry is a line for withIndex. It has no file times, so git reads the file on disk.
func (r repository) entry(mode, blob, path string) string {
	return mode + " " + blob + "\t" + r.prefix + path + "\x00"
}

// against compares a commit or tree with the workspace, untracked files included.
func (r repository) against(ctx context.Context, tree string) (changes api.Changes, err error) {
	untracked, err := r.git.Read(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return changes, err
	}
	empty, err := r.git.Line(ctx, "hash-object", "--stdin")
	if err != nil {
		return changes, err
	}
	var entries strings.Builder
	var skipped []api.ChangedFile
	for i, path := range git.Split(untracked) {
		info, err := os.Lstat(filepath.Join(r.git.Dir, path))
		switch {
		case err != nil: // It has just gone.
		case i >= mostFiles:
			changes.More++
		case info.IsDir():
			skipped = append(skipped, api.ChangedFile{Path: strings.TrimSuffix(path, "/"), New: api.FileSide{Mode: modeSubmodule}, Skipped: "It is a repository of its own."})
		case info.Size() > largest:
			skipped = append(skipped, api.ChangedFile{Path: path, New: api.FileSide{Mode: modeFile}, Skipped: "It is too large to compare."})
		default:
			entries.WriteString(r.entry(modeFile, empty, path))
		}
	}
	err = r.withIndex(ctx, r.index, entries.String(), func(g git.Git) (err error) {
		changes.Files, err = compare(ctx, g, "diff", "--relative", "--ignore-submodules=dirty", tree)
		return err
	})
	changes.Files = slices.DeleteFunc(changes.Files, func(file api.ChangedFile) bool {
		return slices.ContainsFunc(skipped, func(other api.ChangedFile) bool { return other.Path == file.Path })
	})
	changes.Files = append(changes.Files, skipped...)
	for i := range changes.Files {
		if file := &changes.Files[i]; file.New.Mode != "" {
			file.New.Blob, file.New.Stamp = "", Stamp(r.git.Dir, file.Path)
		}
	}
	return arrange(changes), err
}

// Stamp changes when a file of a workspace does. It is empty if there is no such file.
func Stamp(workspace, path string) string {
	info, err := os.Lstat(filepath.Join(workspace, path))
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%d", info.Size(), info.ModTime().UnixNano())
}
