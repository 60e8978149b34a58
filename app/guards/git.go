package guards

import (
	"errors"
	"slices"
	"strings"

	"reins/app/git"
	"reins/app/policy/programs"
	"reins/app/policy/shell"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/thread"
)

// harmless subcommands are git's own, so no alias can have their names, and no guard is for them.
var harmless = strings.Fields(`add am apply bisect blame branch cat-file check-ignore cherry-pick clone commit config describe diff fetch
	for-each-ref grep init log ls-files ls-remote ls-tree merge merge-base mv pull rebase reflog remote rev-list rev-parse revert rm
	shortlog show show-ref stash status submodule tag worktree`)

// gitUse is a git command, past its global options. Dir has followed -C.
type gitUse struct {
	programs.Command
	name string
	args []shell.Word
	// settings are those given with -c, as key=value.
	settings []string
	// aliases counts those that led to it.
	aliases int
}

func gitUseOf(c programs.Command) (use gitUse, ok bool) {
	if name, dashed := strings.CutPrefix(c.Name, "git-"); dashed {
		return gitUse{Command: c, name: name, args: c.Args[1:]}, true
	} else if c.Name != "git" {
		return use, false
	}
	use.Command = c
	for args := c.Args[1:]; len(args) > 0; args = args[1:] {
		name, value, attached := strings.Cut(args[0].Text, "=")
		if !strings.HasPrefix(name, "-") {
			use.name, use.args = args[0].Text, args[1:]
			return use, true
		}
		points := slices.Contains([]string{"--git-dir", "--work-tree", "--namespace", "--config-env"}, name)
		if (points || name == "-C" || name == "-c") && !attached && len(args) > 1 {
			args = args[1:]
			value = args[0].Text
		}
		switch use.Adrift = use.Adrift || points || hidden(args[0]); name {
		case "-C":
			use.Dir = paths.Join(use.Dir, value)
		case "-c":
			use.settings = append(use.settings, value)
		}
	}
	return use, false
}

func (in *inspection) git(use gitUse) {
	var err error
	switch use.name {
	case "push":
		err = in.push(use)
	case "reset", "checkout", "switch", "restore":
		err = in.discard(use)
	case "clean":
		err = in.clean(use)
	default:
		err = in.alias(use)
	}
	in.earlier = append(in.earlier, use.name)
	failure, failed := errors.AsType[*git.Failure](err)
	switch {
	case err == nil:
	case in.ctx.Err() != nil:
		in.doubt("git did not answer in time")
	case failed:
		in.doubt("`git " + failure.Command + "` failed (" + thread.Headline(failure.Stderr, 200) + ")")
	default:
		in.doubt(err.Error())
	}
}

// maxAliases ends aliases that lead to each other.
const maxAliases = 4

func (in *inspection) alias(use gitUse) error {
	if slices.Contains(harmless, use.name) || use.aliases > maxAliases || !paths.IsDir(use.Dir) {
		return nil
	}
	repo, err := in.open(use)
	if err != nil {
		return err
	}
	meaning := repo.setting("alias." + use.name)
	for _, setting := range use.settings {
		if key, value, _ := strings.Cut(setting, "="); strings.EqualFold(key, "alias."+use.name) {
			meaning = value
		}
	}
	if meaning == "" {
		return nil
	}
	script, isShell := strings.CutPrefix(meaning, "!")
	if !isShell {
		script = "git " + meaning
	}
	commands := programs.Commands(script, use.Dir, in.Home)
	for i, c := range commands {
		if c.Adrift = c.Adrift || use.Adrift; i == len(commands)-1 {
			c.Args = slices.Concat(c.Args, use.args)
		}
		if inner, isGit := gitUseOf(c); isGit {
			inner.settings, inner.aliases = slices.Concat(use.settings, inner.settings), use.aliases+1
			in.git(inner)
		} else if targets, deletes := deletionOf(c); deletes {
			in.deletion(c, targets)
		}
	}
	return nil
}

var errAdrift = errors.New("the repository that it acts on is not known")

// repository reads with no transport at all, so that a partial clone fetches nothing.
type repository struct {
	*inspection
	local, remote git.Git
}

func (in *inspection) open(use gitUse) (repository, error) {
	g, err := in.Git(paths.Real(use.Dir))
	g.Env = proc.Setenv(g.Env, "LC_ALL", "C")
	repo := repository{in, g, g}
	repo.local.Env = proc.Setenv(g.Env, "GIT_ALLOW_PROTOCOL", "none")
	return repo, err
}

// line is for a question that may have no answer.
func (r repository) line(args ...string) string {
	line, err := r.local.Line(r.ctx, args...)
	if err != nil {
		return ""
	}
	return line
}

func (r repository) setting(key string) string { return r.line("config", "--get", key) }

// lines returns those of a command's output that are not empty.
func (r repository) lines(args ...string) ([]string, error) {
	output, err := r.local.Read(r.ctx, args...)
	return strings.FieldsFunc(string(output), func(c rune) bool { return c == '\n' }), err
}
