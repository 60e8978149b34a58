package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reins/app/config"
	"reins/backends/proc"
	"reins/tests/model"
	"reins/tests/rig"
)

func TestOneServerPerDataFolder(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	var waits []func() rig.Output
	for range 6 {
		waits = append(waits, r.Start(r.Command(".")))
	}
	link := expect(t, waits[0](), 0, "Open this in a browser", "project=", "token=").Stdout
	for _, wait := range waits[1:] {
		if other := expect(t, wait(), 0).Stdout; other != link {
			t.Errorf("one launch printed %q and another %q", link, other)
		}
	}
	expect(t, r.Run("serve"), 1, "already runs", "reins stop")
	for name, want := range map[string]fs.FileMode{".": 0o700, "token": 0o600} {
		if info, err := os.Stat(filepath.Join(r.ReinsHome, name)); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s in the data folder: %v, %v", name, info, err)
		}
	}
	expect(t, r.Run("stop"), 0)
	expect(t, r.Run("stop"), 0, "No Reins server is running")
	if again := r.Run(".").Stdout; again != link {
		t.Errorf("an open page would not find the next server: %q, then %q", link, again)
	}
}

func TestABackgroundServerStaysForItsWorkAndThenLeaves(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.WriteFiles(r.ReinsHome, map[string]string{"config.json": `{"lingerSeconds": 0.05}`})
	gate := r.Model.NewGate()
	command := r.Command("run", "--backend", "codex", r.Model.Script(model.Step{Gate: gate.Name, Shell: "cat notes.txt"}, model.Step{Say: "Alone.", Chunk: 1, PaceMs: 50}))
	wait := r.Start(command)
	r.Reach(gate)
	r.Must(command.Process.Kill())
	wait()
	gate.Release()
	for ctx := r.Context(); config.Home(r.ReinsHome).Owned(); time.Sleep(10 * time.Millisecond) {
		r.Must(ctx.Err())
	}
	if listed := linesOf(t, r.Run("threads", "--json")); listed[0].Status != "idle" {
		t.Errorf("the turn did not outlive its client: %+v", listed)
	}
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	expect(t, r.Run("serve", "--listen", "127.0.0.1:http-ish"), 1, "cannot listen on `127.0.0.1:http-ish`")
	r.WriteFiles(r.ReinsHome, map[string]string{"config.json": "{\n\"idleSeconds\": \"soon\"}"})
	expect(t, r.Run("threads"), 1, "config.json", "line 2", "Correct the file")
	const notADatabase = "This is no database, and it must be left as it is."
	r.WriteFiles(r.ReinsHome, map[string]string{"config.json": "", "reins.db": notADatabase})
	expect(t, r.Run("threads"), 1, "reins.db", "not a database")
	expect(t, r.Run("doctor"), 1, "✗ Database", "Restore it")
	if r.ReadFile(r.ReinsHome, "reins.db") != notADatabase {
		t.Error("the damaged file was overwritten")
	}
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	failing := func(code int) (names []string) {
		for _, finding := range linesOf(t, expect(t, r.Run("doctor", "--json"), code)) {
			if !finding.OK && finding.Remedy != "" {
				names = append(names, finding.Name)
			}
		}
		return names
	}
	if output := expect(t, r.Run("doctor"), 0, "✓ Claude Code", "✓ Codex", "✓ Built-in", "- OpenCode     not installed", "npm install -g @google/gemini-cli", "✓ git", "✓ gh", "not running"); strings.Contains(output.Stdout, "✗") {
		t.Errorf("got %+v", output)
	}
	r.Must(os.Remove(filepath.Join(r.Bin, "claude")))
	if names := failing(0); !slices.Equal(names, []string{"Claude Code", "OpenCode", "Gemini CLI"}) {
		t.Errorf("got remedies for %v", names)
	}
	r.Must(os.Remove(filepath.Join(r.Bin, "codex")))
	if names := failing(0); !slices.Equal(names, []string{"Claude Code", "Codex", "OpenCode", "Gemini CLI"}) {
		t.Errorf("got remedies for %v", names)
	}
	r.Env = proc.Unsetenv(r.Env, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL")
	r.WriteFiles(r.ReinsHome, map[string]string{"config.json": "{}"})
	if names := failing(1); !slices.Equal(names, []string{"Claude Code", "Codex", "Built-in", "OpenCode", "Gemini CLI"}) {
		t.Errorf("got remedies for %v", names)
	}
	expect(t, r.Run("doctor"), 1, "of the agents, any one is enough")
}

func TestImportSaysThatThereIsNoHistory(t *testing.T) {
	t.Parallel()
	expect(t, rig.Start(t).Run("import"), 0, "No agent has a history")
}
