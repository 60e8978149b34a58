// Package gitconfig finds the programs that a repository's own configuration makes git run when it merely reads.
// A clone has none, but a folder from an archive or a shared disk brings its .git along.
package gitconfig

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"reins/backends/proc"
	"reins/thread"
)

// Program is a setting that names something to run.
type Program struct {
	// File is the repository's config, also for a setting in a file that it includes.
	File, Key, Command string
}

const (
	hooksKey = "core.hookspath"
	// indexHook is the one hook that a read runs: git status refreshes the index.
	indexHook = "hooks/post-index-change"
	// noProtocol is an environment entry that keeps git from reaching any remote.
	noProtocol = "GIT_ALLOW_PROTOCOL=none"
	// readWithin ends a read of a config that includes a named pipe.
	readWithin = 20 * time.Second
)

var (
	readKey = thread.Pattern(`^(core\.(fsmonitor|pager)|pager\..*|diff\.external|diff\..*\.(command|textconv)|` +
		`filter\..*\.(clean|smudge|process)|gpg\.(.*\.)?program|hook\..*\.command|lfs\..*\.(clean|smudge|path))$`)
	// A partial clone fetches while it reads.
	partialKey = thread.Pattern(`^(extensions\.partialclone|remote\..*\.(promisor|partialclonefilter))$`)
	fetchKey   = thread.Pattern(`^(core\.(sshcommand|askpass|gitproxy|alternaterefscommand)|credential\.(.*\.)?helper|` +
		`remote\..*\.(uploadpack|vcs)|protocol\.(.*\.)?allow)$`)
	noCommand = thread.Pattern(`^(?i:|true|false|yes|no|on|off|0|1)$`)
)

// Programs lists what a read could run in the repository that holds dir, and in its submodules.
// It asks the git that an agent with that environment would find.
func Programs(dir string, env []string) ([]Program, error) {
	program, err := proc.LookPath("git", env)
	if err != nil {
		return nil, nil // Without git, nothing reads the configuration.
	}
	ctx, cancel := context.WithTimeout(context.Background(), readWithin)
	defer cancel()
	git := func(dir string, args ...string) string {
		command := exec.CommandContext(ctx, program, append([]string{"-C", dir, "-c", "core.fsmonitor=false"}, args...)...)
		command.Env = append(slices.Clip(env), noProtocol)
		output, _ := command.Output()
		return string(output)
	}
	programs := collect(git, dir, map[string]bool{})
	if ctx.Err() != nil {
		return nil, thread.Problemf(thread.ProblemHung, "Git did not finish reading its configuration in `%s`.", dir).
			WithRemedy("Check that `git config --list` ends there.")
	}
	return programs, nil
}

// reader runs git in a folder. It returns nothing where git refuses to read, as it would refuse an agent too.
type reader func(dir string, args ...string) string

func collect(git reader, dir string, visited map[string]bool) []Program {
	// Every turn waits for these.
	var hook, listed, index string
	var reads sync.WaitGroup
	reads.Go(func() { index = git(dir, "ls-files", "-z", "--stage", "--", ":/") })
	reads.Go(func() { listed = git(dir, "config", "--list", "--show-scope", "-z") })
	reads.Go(func() { hook = gitPath(git, dir, indexHook) })
	file := gitPath(git, dir, "config")
	if reads.Wait(); file == "" || visited[file] {
		return nil
	}
	visited[file] = true
	settings := ownSettings(listed, file)
	partial := slices.ContainsFunc(settings, func(p Program) bool { return partialKey().MatchString(p.Key) })
	programs := slices.DeleteFunc(settings, func(p Program) bool {
		return noCommand().MatchString(p.Command) || !readKey().MatchString(p.Key) && (!partial || !fetchKey().MatchString(p.Key))
	})
	if exists(hook) {
		relative, _ := filepath.Rel(dir, hook)
		programs = append(programs, Program{file, hooksKey, relative})
	}
	for entry := range strings.SplitSeq(index, "\x00") {
		if _, path, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, "160000 ") && exists(dir+"/"+path+"/.git") {
			programs = append(programs, collect(git, dir+"/"+path, visited)...)
		}
	}
	return programs
}

// ownSettings leaves out the user's and the system's.
func ownSettings(listed, file string) (settings []Program) {
	for pair := range slices.Chunk(strings.Split(listed, "\x00"), 2) {
		if pair[0] == "local" || pair[0] == "worktree" {
			key, value, _ := strings.Cut(pair[1], "\n")
			settings = append(settings, Program{file, key, value})
		}
	}
	return settings
}

func gitPath(git reader, dir, name string) string {
	return filepath.FromSlash(strings.TrimSuffix(git(dir, "rev-parse", "--path-format=absolute", "--git-path", name), "\n"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Disarm returns an environment in which git runs none of the programs. A command that needs a filter
// fails instead of going without it, since it could otherwise commit what the filter encrypts.
func Disarm(env []string, programs []Program) []string {
	const variable = "GIT_CONFIG_PARAMETERS"
	set := func(key, value string) {
		setting := "'" + strings.ReplaceAll(key, "'", `'\''`) + "'='" + value + "'"
		env = proc.Setenv(env, variable, strings.TrimSpace(proc.Getenv(env, variable)+" "+setting))
	}
	for _, program := range programs {
		switch key := program.Key; {
		case key == hooksKey:
			set(key, os.DevNull)
		case fetchKey().MatchString(key):
			env = append(env, noProtocol)
		case strings.HasPrefix(key, "filter."):
			set(key, "false")
			set(key[:strings.LastIndexByte(key, '.')]+".required", "true")
		default:
			set(key, "false")
		}
	}
	return env
}
