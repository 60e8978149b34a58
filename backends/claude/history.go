package claude

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/prices"
	"reins/backends/proc"
	"reins/backends/transcripts"
	"reins/thread"
)

// ownPrefix begins the id of every message from Reins, by which a transcript tells our turns from others.
const ownPrefix = "7e1a5e1d-"

func (b backend) ResumeCommand(env []string, dir, handle string) string {
	command := transcripts.Command{
		Dir: dir, Variable: "CLAUDE_CONFIG_DIR", Value: b.install.ConfigDir, Words: []string{cmp.Or(b.install.Path, "claude"), "--resume", handle},
	}
	if b.install.ConfigDir != "" {
		command.Unset = slices.DeleteFunc(slices.Clone(credentialVariables), func(name string) bool { return proc.Getenv(env, name) == "" })
	}
	return command.String()
}

func (b backend) Transcripts(env []string) (found []backends.Transcript, err error) {
	env = b.environment(env)
	root := filepath.Join(configDir(env), "projects")
	projects, err := os.ReadDir(root)
	err = transcripts.UnlessMissing(err)
	for _, project := range projects {
		if project.Type().IsRegular() {
			continue
		}
		files, filesErr := os.ReadDir(filepath.Join(root, project.Name()))
		err = errors.Join(err, filesErr)
		for _, file := range files {
			id, isTranscript := strings.CutSuffix(file.Name(), ".jsonl")
			t := backends.Transcript{Handle: id, Path: filepath.Join(root, project.Name(), file.Name())}
			// Older versions keep their subagents here too.
			if !isTranscript || strings.HasPrefix(id, "agent-") || !transcripts.Describe(&t) {
				continue
			}
			t.Read = func(ctx context.Context, take func(*backends.PastTurn) error, report func(backends.Flaw)) error {
				s := pastSession{backend: b, ctx: ctx, env: env, id: id, modifiedAt: t.ModifiedAt, report: report, subagents: subagentsOf(t.Path)}
				return s.read(t.Path, false, take)
			}
			found = append(found, t)
		}
	}
	return found, err
}

// subagentsOf maps the id of each subagent of a session, and that of the call that started it, to its transcript.
func subagentsOf(transcript string) map[string]string {
	dir := filepath.Join(strings.TrimSuffix(transcript, ".jsonl"), "subagents")
	files, _ := os.ReadDir(dir) // Most sessions have none.
	paths := map[string]string{}
	for _, file := range files {
		if name, found := strings.CutSuffix(file.Name(), ".jsonl"); found {
			meta, _ := configfiles.Read(filepath.Join(dir, name+".meta.json")) // Without it, the call's result names the agent.
			path := filepath.Join(dir, file.Name())
			paths[strings.TrimPrefix(name, "agent-")], paths[gjson.Get(meta, "toolUseId").Str] = path, path
		}
	}
	delete(paths, "")
	return paths
}

// priced estimates a model call's cost. For a model that is newer than the catalog it shares out
// the harness's own total, by the ratios that Anthropic's prices have.
func (s *pastSession) priced(model string, u tokens) thread.Usage {
	usage := thread.Usage{Input: u.Input, CacheRead: u.CacheRead, CacheWrite: u.CacheWrite, Output: u.Output}
	listed, all := prices.Estimate("anthropic", model, usage), cmp.Or(s.spent[model], s.spent[model+"[1m]"])
	ratios := &backends.Price{Input: 1, Output: 5, CacheRead: 0.1, CacheWrite: 1.25}
	whole := prices.Charge(ratios, thread.Usage{Input: all.Input, CacheRead: all.CacheRead, CacheWrite: all.CacheWrite, Output: all.Output})
	if !listed.Unpriced || whole.CostUSD == 0 || all.CostUSD == 0 {
		return listed
	}
	usage = prices.Charge(ratios, usage)
	usage.CostUSD *= all.CostUSD / whole.CostUSD
	return usage
}
