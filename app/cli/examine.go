package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"reins/app/agents"
	"reins/app/api"
	"reins/app/client"
	"reins/app/config"
	"reins/app/core"
	"reins/app/environ"
	"reins/app/ship"
	"reins/app/tracing"
	"reins/backends"
	"reins/backends/proc"
	"reins/store"
	"reins/thread"
)

// examine starts no server, since that may be what fails.
func examine(ctx context.Context) []finding {
	home, err := config.OpenHome()
	findings := []finding{found("Data folder", string(home), err)}
	if err != nil {
		return findings
	}
	findings = append(findings, found("Database", home.Database(), store.Check(home.Database())), examineCheckpoints(home), examineServer(ctx, home))
	envs := environ.New(home)
	settings, err := home.Settings()
	var registry *agents.Registry
	if err == nil {
		registry, err = listAgents(home, settings, envs)
	}
	findings = append(findings, found("Settings", home.SettingsPath(), err), examineGit(ctx, envs.User()), examineGH(ctx, envs.User()), examineSandbox(envs.User()))
	if collector, err := tracing.Collector(envs.User()); collector != "" || err != nil {
		f := found("Tracing", "traces go to "+collector, err)
		f.optional = true
		findings = append(findings, f)
	}
	if err != nil {
		return findings
	}
	return append(findings, examineAgents(registry.Refresh(ctx))...)
}

func listAgents(home config.Home, settings config.Settings, envs *environ.Source) (*agents.Registry, error) {
	builtIn, err := core.BuiltIn(home, settings)
	if err != nil {
		return nil, err
	}
	return agents.New(agents.Config{Kinds: core.Kinds(home, builtIn), Home: home, Settings: settings, Environ: envs, Changed: func([]api.Agent) {}})
}

func examineServer(ctx context.Context, home config.Home) finding {
	ctx, cancel := context.WithTimeout(ctx, launchWithin*5)
	defer cancel()
	c, err := client.Connect(ctx, home)
	if errors.Is(err, client.ErrNoServer) {
		return found("Server", "not running; it starts when it is needed", nil)
	} else if err != nil {
		return found("Server", "", thread.Problemf(thread.ProblemHung, "It does not answer: %v.", err).WithRemedy("End the `reins serve` process."))
	}
	defer c.Close()
	return found("Server", "version "+c.Version+", running at "+c.Address.URL, nil)
}

func examineGit(ctx context.Context, env []string) finding {
	path, err := proc.LookPath("git", env)
	var version []byte
	if err == nil {
		version, err = proc.Output(ctx, proc.Command{Label: "git", Path: path, Args: []string{"--version"}, Dir: os.TempDir(), Env: env})
	} else {
		err = thread.Problemf(thread.ProblemMissing, "It is not on the login shell's PATH.").WithRemedy("Install git: agents use it, it compares and restores checkpoints, and @ mentions follow its ignore rules.")
	}
	f := found("git", strings.TrimPrefix(strings.TrimSpace(string(version)), "git version ")+", "+path, err)
	f.optional = true
	return f
}

// examineGH leaves the sign-in alone, since checking it would call GitHub.
func examineGH(ctx context.Context, env []string) finding {
	path, err := ship.FindGH(env)
	var output []byte
	if err == nil {
		output, err = proc.Output(ctx, proc.Command{Label: "gh", Path: path, Args: []string{"--version"}, Dir: os.TempDir(), Env: env, Batch: true})
	}
	version, _, _ := strings.Cut(strings.TrimPrefix(string(output), "gh version "), " ")
	f := found("gh", version+", "+path, err)
	f.optional, f.absent = true, path == ""
	return f
}

func describeModels(info backends.Info) string {
	for _, model := range info.Models {
		if model.Default && info.Account != nil {
			return fmt.Sprintf("%s by default (%s); models: %d", model.ID, info.Account.Label, len(info.Models))
		}
	}
	return fmt.Sprintf("no default; models: %d", len(info.Models))
}

func examineSandbox(env []string) finding {
	program, err := core.TrySandbox(env)
	f := found("Sandbox", program+" confines the built-in agent's commands", err)
	f.optional = true
	return f
}

func examineAgents(list []api.Agent) (findings []finding) {
	anyReady := false
	for _, agent := range list {
		detail := strings.TrimPrefix(agent.Info.Version+", "+agent.Info.Path, ", ")
		if agent.Traits.BuiltIn {
			detail = describeModels(agent.Info)
		} else if account := agent.Info.Account; account != nil {
			detail += ", signed in: " + account.Label
		}
		if agent.Traits.Caveat != "" {
			detail += ". " + agent.Traits.Caveat
		}
		var err error
		if agent.Problem != nil {
			err = agent.Problem
		}
		findings, anyReady = append(findings, found(agent.Traits.Label, detail, err)), anyReady || err == nil
	}
	for i, agent := range list {
		missing := agent.Problem != nil && agent.Problem.Code == thread.ProblemMissing && agent.Config.Path == ""
		findings[i].optional, findings[i].absent = anyReady, anyReady && missing
	}
	return findings
}

func examineCheckpoints(home config.Home) finding {
	var size int64
	_ = filepath.WalkDir(home.Checkpoints(), func(_ string, entry fs.DirEntry, err error) error { // What has just been deleted takes no space.
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return found("Checkpoints", fmt.Sprintf("%.1f MB; deleting a thread frees its share", float64(size)/(1<<20)), nil)
}
