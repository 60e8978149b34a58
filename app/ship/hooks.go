package ship

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/app/gitconfig"
	"reins/app/projects"
	"reins/backends"
)

// action is what makes git run programs: these hooks, and the settings with such keys.
type action struct {
	hooks []string
	keys  string
}

var (
	committing = action{
		[]string{"pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "post-index-change", "reference-transaction", "pre-auto-gc"},
		`^(gpg\.ssh\.defaultkeycommand|gc\.recentobjectshook)$`,
	}
	merging = action{append([]string{"pre-merge-commit", "post-merge"}, committing.hooks...), committing.keys + `|^merge\..*\.driver$`}
	pushing = action{
		[]string{"pre-push", "reference-transaction"},
		`^(core\.(sshcommand|askpass|gitproxy|alternaterefscommand)|credential\.(.*\.)?helper|remote\..*\.(receivepack|vcs)|protocol\.(.*\.)?allow)$`,
	}
)

// hookManagers are files that say what a hook runs, though the hook does not name them.
var hookManagers = []string{"lefthook.yml", ".lefthook.yml", "lefthook.yaml", "lefthook-local.yml"}

// ReviewMerge returns what the user must first see of a merge into one folder from another, or nil.
// Both count, since the merge may bring the other's hooks along.
func (s *Shipper) ReviewMerge(ctx context.Context, into, from Workspace, choice api.HookChoice) (*api.HookReview, error) {
	for _, w := range []Workspace{into, from} {
		r, err := open(ctx, w)
		if err != nil {
			return nil, err
		}
		if review, err := s.review(ctx, r, merging, choice); review != nil || err != nil {
			return review, err
		}
	}
	return nil, nil
}

// review returns what the user must first see, or nil if the action may run with their own environment.
func (s *Shipper) review(ctx context.Context, r *repo, a action, choice api.HookChoice) (*api.HookReview, error) {
	files, skippable, err := r.wouldRun(ctx, a)
	if err != nil || len(files) == 0 || choice.Skip && skippable {
		return nil, err
	}
	hash := sha256.New()
	for i, file := range files {
		// So named, a hook is the same in every worktree.
		if relative, err := filepath.Rel(r.Git.Dir, file.Path); err == nil && filepath.IsLocal(relative) {
			files[i].Path = filepath.ToSlash(relative)
		}
		fmt.Fprintf(hash, "%q %q\n", filepath.Base(file.Path), file.Content)
	}
	review := &api.HookReview{Files: files, Hash: fmt.Sprintf("%x", hash.Sum(nil)), Skippable: skippable}
	if choice.Allow == review.Hash {
		return nil, s.Allowances.AllowHooks(r.Thread.Project, review.Hash)
	}
	if allowed, err := s.Allowances.AllowedHooks(r.Thread.Project); err != nil || slices.Contains(allowed, review.Hash) {
		return nil, err
	}
	return review, nil
}

// wouldRun lists the repository's own hooks and programs. Those of the user's global configuration need no review.
func (r *repo) wouldRun(ctx context.Context, a action) (files []backends.ConfigFile, onlyHooks bool, err error) {
	// Git.Read would hide the hooks' folder. Neither of these commands writes or starts anything.
	plain := git.Git{Dir: r.Git.Dir, Env: r.Env, Hooks: true}
	settings, err := plain.Change(ctx, "config", "--list", "--show-scope", "-z")
	if err != nil {
		return nil, false, err
	}
	var programs []gitconfig.Program
	if !r.Covered() {
		if programs, err = gitconfig.Programs(r.Git.Dir, r.Env); err != nil {
			return nil, false, err
		}
	}
	keys, usersOwn := regexp.MustCompile(a.keys), false
	for pair := range slices.Chunk(git.Split(settings), 2) {
		key, value, _ := strings.Cut(pair[1], "\n")
		local := pair[0] == "local" || pair[0] == "worktree"
		if key == "core.hookspath" {
			usersOwn = !local && (filepath.IsAbs(value) || strings.HasPrefix(value, "~"))
		} else if local && value != "" && keys.MatchString(key) {
			programs = append(programs, gitconfig.Program{Key: key, Command: value})
		}
	}
	if !usersOwn {
		folder, err := plain.Change(ctx, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
		if err != nil {
			return nil, false, err
		}
		files = r.hookFiles(strings.TrimSuffix(string(folder), "\n"), a.hooks)
	}
	if len(programs) > 0 {
		config := backends.ConfigFile{Path: "git config"}
		for _, program := range programs {
			config.Content += program.Key + " = " + program.Command + "\n"
		}
		files = append(files, config)
	}
	// The project's scripts that any of these name are part of what runs.
	for i := range files {
		files[i].Runs = []string{files[i].Content}
	}
	files = projects.WithScripts(r.Git.Dir, files)
	for i := range files {
		files[i].Runs = nil
	}
	return files, len(programs) == 0, nil
}

func (r *repo) hookFiles(folder string, names []string) (files []backends.ConfigFile) {
	add := func(path ...string) bool {
		content, found := projects.Script(filepath.Join(path...))
		if found {
			files = append(files, backends.ConfigFile{Path: filepath.Join(path...), Content: content})
		}
		return found
	}
	for _, name := range names {
		if runtime.GOOS == "windows" {
			add(folder, name+".exe")
		}
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || info.Mode()&0o111 == 0 && runtime.GOOS != "windows" {
			continue
		}
		if !add(folder, name) {
			files = append(files, backends.ConfigFile{Path: filepath.Join(folder, name), Content: "(cannot be read)"})
		}
		if filepath.Base(folder) == "_" { // Husky's stubs run the script of their name in the folder above.
			add(folder, "..", name)
		}
	}
	if len(files) > 0 {
		add(folder, "h")
		for _, name := range hookManagers {
			add(r.Git.Dir, name)
		}
	}
	return files
}
