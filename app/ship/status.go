package ship

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"reins/app/api"
	"reins/app/git"
	"reins/thread"
)

const mostFiles = 2000

// entry is a line of git status.
type entry struct {
	api.ShipFile
	// name and from are the paths as git has them, which need not be UTF-8.
	name, from string
	// inHead is the mode and object that HEAD has for it, and unstaged how the workspace differs from the index.
	inHead   string
	unstaged byte
}

// Status reads what there is to commit and push.
func (s *Shipper) Status(ctx context.Context, w Workspace) (status api.ShipStatus, err error) {
	r, err := open(ctx, w)
	if err != nil {
		return status, err
	}
	entries, err := uncommitted(ctx, r.Git)
	if err != nil {
		return status, err
	}
	if status.Files, err = r.ownFirst(entries); err != nil {
		return status, err
	}
	status.Files, status.Unlisted = status.Files[:min(len(entries), mostFiles)], max(0, len(entries)-mostFiles)
	to := r.destination(ctx)
	status.Branch, status.Remote, status.Published = r.branch, to.remote, to.tip != ""
	status.Ahead, status.Behind = r.distance(ctx, to)
	status.Bases, status.Template = r.bases(ctx, to), r.template(ctx)
	if _, status.Busy = s.running.Load(r.Git.Dir); !status.Busy {
		status.NoCommit = r.noCommit(ctx, entries)
	}
	status.NoPush, status.SeveralRemotes = r.noPush(to), len(to.remotes) > 1
	allowed, err := s.Allowances.AllowedHooks(w.Thread.Project)
	status.HooksAllowed = len(allowed) > 0
	return status, err
}

// uncommitted leaves out repositories that lie untracked within this one.
func uncommitted(ctx context.Context, g git.Git) (entries []entry, err error) {
	output, err := g.Read(ctx, "status", "--porcelain=v2", "-z", "--untracked-files=all", "--find-renames", "--ignore-submodules=dirty")
	listed := map[string]bool{}
	for records := git.Split(output); len(records) > 0; records = records[1:] {
		var e entry
		switch record := records[0]; record[0] {
		case '?':
			e.name, e.Change, e.unstaged = record[2:], "added", 'A'
		case 'u':
			e.name, e.Change = strings.SplitN(record, " ", 11)[10], "conflicted"
		case '1', '2':
			parts := strings.SplitN(record, " ", 9)
			state := parts[1]
			e.name, e.inHead, e.Staged, e.unstaged = parts[8], parts[3]+" "+parts[6], state[0] != '.', state[1]
			switch {
			case record[0] == '2':
				records = records[1:]
				_, e.name, _ = strings.Cut(e.name, " ")
				e.from, e.Change = records[0], "renamed"
			case strings.Contains(state, "D"):
				e.Change = "deleted"
			case strings.Contains(state, "A"):
				e.Change = "added"
			default:
				e.Change = "modified"
			}
		}
		// After git rm --cached, a file is listed again as untracked.
		if e.name != "" && !listed[e.name] && !strings.HasSuffix(e.name, "/") {
			e.Path, e.From, listed[e.name] = readable(e.name), readable(e.from), true
			entries = append(entries, e)
		}
	}
	return entries, err
}

// readable gives a name that is not UTF-8 a form of its own that survives JSON.
func readable(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return strconv.Quote(name)
}

func (r *repo) ownFirst(entries []entry) ([]api.ShipFile, error) {
	touched, err := r.Touched()
	own := map[string]bool{}
	for _, name := range touched {
		if filepath.IsAbs(name) {
			name, _ = filepath.Rel(r.Thread.Workspace, name)
		}
		own[path.Join(r.prefix, filepath.ToSlash(name))] = true
	}
	var first, rest []api.ShipFile
	for _, e := range entries {
		if e.Own = r.Thread.Worktree.Branch != "" || own[e.name] || e.from != "" && own[e.from]; e.Own {
			first = append(first, e.ShipFile)
		} else {
			rest = append(rest, e.ShipFile)
		}
	}
	return append(first, rest...), err
}

// underWay pairs a file in the git folder with the command that leaves it there until it is done.
var underWay = [][2]string{
	{"rebase-merge", "rebase"}, {"rebase-apply/applying", "am"}, {"rebase-apply", "rebase"},
	{"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
}

func (r *repo) has(name string) bool {
	_, err := os.Lstat(filepath.Join(r.gitDir, name))
	return err == nil
}

func (r *repo) unfinished() *thread.Problem {
	for _, sign := range underWay {
		if r.has(sign[0]) {
			return thread.Problemf(thread.ProblemConflict, "A `git %s` is in progress.", sign[1]).
				WithRemedy("Finish it with `git %[1]s --continue`, or give it up with `git %[1]s --abort`.", sign[1])
		}
	}
	return nil
}

func (r *repo) noCommit(ctx context.Context, entries []entry) *thread.Problem {
	var conflicted []string
	for _, e := range entries {
		if e.Change == "conflicted" {
			conflicted = append(conflicted, e.Path)
		}
	}
	switch unfinished := r.unfinished(); {
	case len(conflicted) > 0:
		return quoting(strings.Join(conflicted, "\n"), thread.Problemf(thread.ProblemConflict, "Some files have unresolved conflicts.").
			WithRemedy("%s", strings.TrimSpace("Resolve them and mark each with `git add`. "+cmp.Or(unfinished, &thread.Problem{}).Error())))
	case unfinished != nil:
		return unfinished
	case r.has("index.lock"):
		return thread.Problemf(thread.ProblemConflict, "Another git command has locked the index.").
			WithRemedy("Wait for it. If none is running, delete `%s`.", filepath.Join(r.gitDir, "index.lock"))
	case slices.ContainsFunc([]string{"GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"}, func(name string) bool { return r.value(ctx, "var", name) == "" }):
		return thread.Problemf(thread.ProblemSignedOut, "Git does not know who you are.").
			WithRemedy("Run `git config --global user.name \"Your Name\"` and `git config --global user.email you@example.com`.")
	}
	return nil
}
