package programs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/policy/shell"
	"reins/backends/paths"
)

const (
	gitDiffFlags = `-p -u -s -w -b -z -R -r -U? -M? -C? -S= -G= --patch --no-patch --stat? --numstat --shortstat --summary
		--dirstat? --name-only --name-status --raw --cached --staged --check --quiet --exit-code --color? --no-color
		--unified? --word-diff? --color-words? --diff-filter= --find-renames? --no-renames --no-ext-diff --no-textconv
		--ignore-all-space --ignore-space-change --ignore-blank-lines --merge-base --relative? --minimal --patience
		--histogram --function-context --compact-summary --no-prefix `
	gitLogFlags = gitDiffFlags + `-# -n= -i -E -L= --oneline --graph --all --branches? --tags? --remotes? --decorate?
		--no-decorate --pretty? --format? --abbrev? --abbrev-commit --date= --since= --until= --after= --before= --author=
		--committer= --grep= --max-count= --skip= --follow --reverse --merges --no-merges --first-parent --left-right
		--cherry-pick --topo-order --date-order --count --not --parents `
	gitRefFlags = `--list --contains --no-contains --merged --no-merged --points-at= --sort= --format= --color? --no-color `
)

// gitReaders are the subcommands whose operands are revisions and paths.
var gitReaders = map[string]usage{
	"status": permuting(`-s -b -v -z -u? --short --branch --long --porcelain? --untracked-files? --ignored? --show-stash`),
	"diff":   permuting(gitDiffFlags),
	"log":    permuting(gitLogFlags),
	"show":   permuting(gitLogFlags),
	"blame":  permuting(`-e -l -s -w -M? -C? -L= --porcelain --line-porcelain --date=`),
	"grep": permuting(`-c -E -F -h -i -I -l -L -n -o -P -q -v -w -A= -B= -C= -e= --cached --line-number --ignore-case
		--name-only --count --untracked`),
	"ls-files": permuting(`-c -d -i -m -o -s -u -z --cached --deleted --ignored --modified --others --stage
		--exclude-standard --full-name --error-unmatch`),
	"rev-parse": permuting(`-q --abbrev-ref? --short? --verify --quiet --show-toplevel --show-prefix --git-dir
		--git-common-dir --is-inside-work-tree --symbolic-full-name`),
	"rev-list":      permuting(gitLogFlags),
	"shortlog":      permuting(`-# -e -n -s --all --no-merges --since= --summary --numbered`),
	"ls-tree":       permuting(`-d -l -r -t -z --name-only --full-tree`),
	"cat-file":      permuting(`-e -p -s -t`),
	"merge-base":    permuting(`--is-ancestor --fork-point --all`),
	"describe":      permuting(`--tags --always --long --dirty? --abbrev? --exact-match`),
	"check-ignore":  permuting(`-q -v`),
	"show-ref":      permuting(`--heads --tags --verify`),
	"for-each-ref":  permuting(`--format= --sort= --count=`),
	"stash list":    permuting(``),
	"stash show":    permuting(gitDiffFlags),
	"worktree list": permuting(`--porcelain`),
	"reflog show":   permuting(gitLogFlags),
}

// gitListers make or change something when given an operand, unless a flag asks for a list.
var gitListers = map[string]usage{
	"branch": permuting(gitRefFlags + `-a -r -v --all --remotes --verbose --show-current`),
	"tag":    permuting(gitRefFlags + `-l -n?`),
	"remote": permuting(`-v --verbose`),
	"reflog": permuting(`-# -n= --oneline --date=`),
}

var gitQuery = only(`config (--get )?(user\.(name|email)|remote\.\w+\.url|init\.defaultBranch)|remote get-url \w+`)

func git(args []shell.Word, dir string) ([]Access, bool) {
	base := "."
	for len(args) > 1 && isFlag(args[0].Text) {
		switch flag := args[0].Text; {
		case flag == "--no-pager" || flag == "-P" || flag == "--no-optional-locks":
			args = args[1:]
		case flag == "-C" && !args[1].Glob:
			base, args = paths.Join(base, args[1].Text), args[2:]
		default:
			return nil, false
		}
	}
	operands, ok := gitOperands(args)
	if !ok || inBareRepository(paths.Join(dir, base)) {
		return nil, false
	}
	accesses := []Access{{Path: base, Touch: List, Repository: true}}
	if args[0].Text == "grep" {
		accesses[0].Deep = true
	}
	for _, access := range operands {
		// With a path outside the repository, git diff compares any two files or folders.
		access.Deep = args[0].Text == "diff"
		if _, file, inRevision := strings.Cut(access.Path, ":"); inRevision && !strings.HasPrefix(file, "!") {
			accesses = append(accesses, Access{Path: base + "/" + file, Touch: access.Touch})
		}
		access.Path = paths.Join(base, access.Path)
		accesses = append(accesses, access)
	}
	return accesses, true
}

func gitOperands(args []shell.Word) ([]Access, bool) {
	if len(args) == 0 || args[0].Glob {
		return nil, false
	}
	name, rest := args[0].Text, args[1:]
	if len(rest) > 0 {
		if _, ok := gitReaders[name+" "+rest[0].Text]; ok {
			name, rest = name+" "+rest[0].Text, rest[1:]
		}
	}
	if usage, ok := gitReaders[name]; ok {
		use, ok := usage.parse(rest)
		touch := Read
		if name == "status" || name == "ls-files" || name == "check-ignore" {
			touch = List
		}
		for _, lines := range use.values("-L") {
			if strings.Contains(lines, ":") {
				use.operands = append(use.operands, shell.Word{Text: "./" + lines[strings.LastIndexByte(lines, ':')+1:]})
			}
		}
		return touching(use.operands, touch, false), ok && !flagAsValue(use)
	}
	if _, ok := gitQuery(args, ""); ok {
		return nil, true
	}
	usage, known := gitListers[name]
	use, ok := usage.parse(rest)
	lists := use.has("--list", "-l", "--contains", "--no-contains", "--merged", "--no-merged")
	return nil, known && ok && !flagAsValue(use) && (len(use.operands) == 0 || lists)
}

// flagAsValue finds what git would take for a flag if a subcommand parses the one before it differently.
func flagAsValue(use use) bool {
	return slices.ContainsFunc(texts(use.operands), isFlag) ||
		slices.ContainsFunc(use.options, func(o option) bool { return isFlag(o.value) && o.flag != "--sort" })
}

// inBareRepository reports whether git would obey a config that is an ordinary file of the project.
func inBareRepository(path string) bool {
	dir, ok := paths.Resolver{}.Resolve(path)
	for ok {
		if info, err := os.Lstat(filepath.Join(dir, "HEAD")); err == nil && !info.IsDir() {
			return true
		}
		if paths.IsRepository(dir) || dir == filepath.Dir(dir) {
			return false
		}
		dir = filepath.Dir(dir)
	}
	return true
}
