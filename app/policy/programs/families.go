package programs

import (
	"path"
	"slices"
	"strings"

	"reins/app/policy/shell"
	"reins/thread"
)

// family matches the leading words of everyday development commands, which one rule may cover whatever follows.
var family = thread.Pattern(`^(` + strings.Join([]string{
	`go (test|build|vet|fmt|list|doc|mod (tidy|download|verify|why|graph))`,
	`cargo (test|build|check|clippy|fmt|doc|bench|tree)`,
	`(npm|pnpm|yarn|bun) (run \w[\w:.-]*|test|build|lint|typecheck|ls|outdated)`,
	`git (add|commit|fetch|pull|merge|cherry-pick|mv)`,
	`gh (pr|issue|run) (view|list|diff|checks|status)`,
	`(make|just) \w[\w:.-]*`,
	`(dotnet|swift|mvn|gradle|\./gradlew|mix|zig) (test|build)`,
	`(python3? -m |uv run |poetry run )?(pytest|mypy|ruff (check|format))`,
	`(npx )?(tsc|eslint|prettier|vitest|jest|biome (check|lint|format)|playwright test)`,
	`golangci-lint run`, `gofmt`, `rspec`,
}, "|") + `)( |$)`)

// Family returns the leading words that a rule for the step's like would name, or "".
func Family(text string) string { return strings.TrimSpace(family().FindString(text)) }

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
	if slices.Contains(taskRunners, name) && tasksCarry(texts(step.Args[1:])) {
		return true
	}
	return slices.ContainsFunc(texts(step.Args[1:]), func(arg string) bool {
		if !isFlag(arg) {
			return strings.HasPrefix(arg, "ext::")
		}
		flag, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		long := arg[1] == '-'
		return !long && strings.ContainsAny(flag, shortRunningFlags[name]) ||
			flag != "" && slices.ContainsFunc(runningFlags, func(running string) bool {
				return running == flag || long && strings.HasPrefix(running, flag)
			})
	})
}

var taskRunners = strings.Fields(`make just mvn gradle gradlew dotnet`)

// tasksCarry finds a second task, or a variable, which can replace any command in a recipe.
func tasksCarry(args []string) bool {
	tasks := 0
	for _, arg := range args {
		if !isFlag(arg) && strings.Trim(arg, "0123456789") != "" {
			tasks++
		}
	}
	return tasks > 1 || strings.Contains(strings.Join(args, ""), "=")
}

func gitCarries(args []string) bool {
	return len(args) > 0 && (isFlag(args[0]) ||
		slices.Contains([]string{"config", "rebase", "bisect", "submodule", "clone", "grep", "difftool", "filter-branch"}, args[0]))
}
