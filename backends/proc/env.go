package proc

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"reins/backends"
	"reins/thread"
)

const (
	markPrefix = "REINS_"
	// Mark names the variable by which one child's descendants are known.
	Mark = markPrefix + "PROCESS"
)

// Getenv returns a variable of env, a list of KEY=value.
func Getenv(env []string, key string) string {
	for _, entry := range slices.Backward(env) {
		if sets(entry, key) {
			return entry[len(key)+1:]
		}
	}
	return ""
}

// Setenv returns a copy of env with the variable set.
func Setenv(env []string, key, value string) []string {
	return append(Unsetenv(env, key), key+"="+value)
}

// Unsetenv returns a copy of env without those variables.
func Unsetenv(env []string, keys ...string) []string {
	return slices.DeleteFunc(append([]string{}, env...), func(entry string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return sets(entry, key) })
	})
}

func sets(entry, key string) bool {
	name, _, found := strings.Cut(entry, "=")
	return found && (name == key || runtime.GOOS == "windows" && strings.EqualFold(name, key))
}

// LookPath finds a program on env's PATH. Relative PATH entries are left out, so a project cannot supply it.
func LookPath(program string, env []string) (string, error) {
	dirs := slices.DeleteFunc(filepath.SplitList(Getenv(env, "PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	env = Setenv(env, "PATH", strings.Join(dirs, string(filepath.ListSeparator)))
	return interp.LookPathDir(string(filepath.Separator), expand.ListEnviron(env...), program)
}

// Find returns the harness's program, which is usually called name, or a ProblemMissing.
func Find(name string, install backends.Install, traits backends.Traits, env []string) (string, error) {
	path, err := LookPath(cmp.Or(install.Path, name), env)
	switch {
	case err == nil:
		return path, nil
	case install.Path != "":
		return "", thread.Problemf(thread.ProblemMissing, "There is no program at `%s`, the path set for %s.", install.Path, traits.Label).
			WithRemedy("Correct or clear the path in Settings.")
	default:
		return "", thread.Problemf(thread.ProblemMissing, "%s is not installed: `%s` is not on the PATH.", traits.Label, name).
			WithRemedy("Install it with `%s`, or set its path in Settings.", traits.InstallCommand)
	}
}

// Home returns the home folder that env names.
func Home(env []string) string {
	if runtime.GOOS == "windows" {
		return Getenv(env, "USERPROFILE")
	}
	return Getenv(env, "HOME")
}

// WithoutLoopbackProxy returns env such that a harness's calls to Reins, and their tokens, stay away from the user's proxy.
func WithoutLoopbackProxy(env []string) []string {
	if !slices.ContainsFunc([]string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"}, func(key string) bool {
		return Getenv(env, key)+Getenv(env, strings.ToLower(key)) != ""
	}) {
		return env
	}
	hosts := []string{"127.0.0.1"}
	for _, key := range []string{"NO_PROXY", "no_proxy"} {
		if value := Getenv(env, key); value == "*" {
			return env
		} else if value != "" {
			hosts = append(hosts, value)
		}
	}
	value := strings.Join(hosts, ",")
	return Setenv(Setenv(env, "NO_PROXY", value), "no_proxy", value)
}
