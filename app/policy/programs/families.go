package programs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reins/app/policy/shell"
)

// family matches the leading words of everyday development commands, which one grant may cover whatever follows.
var family = regexp.MustCompile(`^(` + strings.Join([]string{
	`go (test|build|vet|fmt|list|doc|get|mod (tidy|download|verify|why|graph))`,
	`cargo (test|build|check|clippy|fmt|doc|bench|tree|add)`,
	`(npm|pnpm|yarn|bun) (run \w[\w:.-]*|test|build|lint|typecheck|ls|outdated)`,
	`git (add|commit|fetch|pull|merge|switch|cherry-pick|mv)`,
	`gh (pr|issue|run) (view|list|diff|checks|status)`,
	`(make|just) \w[\w:.-]*`,
	`(dotnet|swift|mvn|gradle|\./gradlew|mix|zig) (test|build)`,
	`(python3? -m |uv run |poetry run )?(pytest|mypy|ruff (check|format))`,
	`(npx )?(tsc|eslint|prettier|vitest|jest|biome (check|lint|format)|playwright test)`,
	`golangci-lint run`, `gofmt`, `rspec`,
}, "|") + `)( |$)`)

// Family returns the leading words that a grant for the step's like would name, or "".
func Family(text string) string { return strings.TrimSpace(family.FindString(text)) }

// runners take a command or code among their arguments.
var runners = strings.Fields(`sh bash zsh dash ksh fish pwsh powershell cmd env xargs sudo doas su ssh timeout nice nohup
	time command watch setsid stdbuf flock chroot strace parallel busybox find sed awk gawk`)

// runningFlags make some program run a command of the caller's choice. Programs take them abbreviated, too.
var runningFlags = strings.Fields(`exec execdir toolexec vettool ldflags gcflags asmflags compiler gccgoflags overlay
	upload-pack receive-pack config config-env exec-path ext-diff eval script-shell shell shell-command shell-arg
	node-options pre hostname-bin compress-program open-files-in-pager strategy makefile file init-script command set call`)

// shortRunningFlags are the same, by program.
var shortRunningFlags = map[string]string{"make": "Ef", "just": "cf", "npx": "c", "node": "ep", "python": "c", "python3": "c", "perl": "eE", "ruby": "e"}

// Carries reports whether the step may run another command that its leading words do not show.
func Carries(step shell.Step) bool {
	name := path.Base(step.Program())
	if len(step.Env) > 0 || slices.Contains(runners, name) || name == "git" && gitCarries(texts(step.Args[1:])) {
		return true
	}
	return slices.ContainsFunc(texts(step.Args[1:]), func(arg string) bool {
		if !isFlag(arg) {
			// A variable given to make can replace any command in a recipe.
			return (name == "make" || name == "just") && strings.Contains(arg, "=") || strings.HasPrefix(arg, "ext::")
		}
		flag, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		long := arg[1] == '-'
		return !long && strings.ContainsAny(flag, shortRunningFlags[name]) ||
			flag != "" && slices.ContainsFunc(runningFlags, func(running string) bool {
				return running == flag || long && strings.HasPrefix(running, flag)
			})
	})
}

func gitCarries(args []string) bool {
	return len(args) > 0 && (isFlag(args[0]) ||
		slices.Contains([]string{"config", "rebase", "bisect", "submodule", "clone", "grep", "difftool", "filter-branch"}, args[0]))
}

var (
	alwaysDeep = strings.Fields(`rg ag ack fd find tree du tar rsync 7z mv ditto`)
	deepByFlag = strings.Fields(`grep egrep fgrep cp scp rm zip ls diff chmod chown`)
	searchers  = strings.Fields(`rg ag ack fd grep egrep fgrep`)
	deepFlag   = regexp.MustCompile(`^(-[a-zA-Z]*[rRa][a-zA-Z]*|--(dereference-)?recursive|--archive|(--directories=)?recurse|--no-index)$`)
)

// Descends guesses whether a step of unknown effect goes through whole folders, and whether it
// starts in the current one when it names none. It sees through wrappers by looking at every word.
func Descends(step shell.Step) (deep, here bool) {
	words := texts(step.Args)
	for i, word := range words {
		name := path.Base(word)
		if slices.Contains(alwaysDeep, name) || slices.Contains(deepByFlag, name) && slices.ContainsFunc(words[i:], func(flag string) bool {
			return deepFlag.MatchString(flag) && (name != "ls" || strings.Contains(flag, "R"))
		}) {
			operands := slices.DeleteFunc(slices.Clone(words[i+1:]), isFlag)
			return true, slices.Contains(searchers, name) && len(operands) <= 1
		}
	}
	return false, false
}

var consequences = []struct {
	command *regexp.Regexp
	words   string
}{
	{regexp.MustCompile(`^(curl|wget|ssh|scp|rsync|nc|gh|git (push|pull|fetch|clone|ls-remote))( |$)`), "reaches the network"},
	{regexp.MustCompile(`^((npm|pnpm|yarn|bun|pip3?|cargo|go|brew|apt|apt-get) (install|add|get|ci|i))( |$)`), "installs packages"},
	{regexp.MustCompile(`^(rm|rmdir|shred|git (clean|rm))( |$)`), "deletes files"},
	{regexp.MustCompile(`^(sudo|doas|su)( |$)`), "runs a command as another user"},
	{regexp.MustCompile(`^(kill|pkill|killall)( |$)`), "ends processes"},
	{regexp.MustCompile(`^(git (add|commit|merge|rebase|reset|checkout|switch|restore|cherry-pick))( |$)`), "changes the repository"},
	{regexp.MustCompile(`^(sh|bash|zsh|python3?|node|ruby|perl|make|npx|(go|cargo|npm|pnpm|yarn) (test|run))( |$)`), "runs code"},
}

// Consequence names a command and says in a few words why it needs approval.
func Consequence(text string) (name, words string) {
	for _, consequence := range consequences {
		if match := consequence.command.FindStringSubmatch(text); match != nil {
			return match[1], consequence.words
		}
	}
	return text, "is not known to be read-only"
}
