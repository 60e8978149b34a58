package codex

import (
	"path/filepath"
	"strings"
	"testing"

	"reins/backends"
)

func TestProjectConfig(t *testing.T) {
	root := t.TempDir()
	write(t, root, map[string]string{
		".codex/config.toml":              "# above the repository",
		"main/.git/HEAD":                  "",
		"main/.codex/hooks.json":          `{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"make tidy"}]}]}}`,
		"tree/.git":                       "gitdir: ../main/.git/worktrees/tree\n",
		"tree/.codex/rules/team.rules":    `prefix_rule(pattern=["ls"])`,
		"tree/.codex/skills/a/SKILL.md":   "loads whether trusted or not",
		"tree/app/.codex/agents/bad.toml": "= not TOML",
		"tree/app/.codex/config.toml": "\ufeffnotify = ['say', 'done']\r\n[mcp_servers.a]\r\ncommand = 'npx'\r\nargs = ['srv']\r\n" +
			"[mcp_servers.b]\r\nurl = 'https://example.invalid'\r\n",
	})
	files, err := New(backends.Install{}).ProjectConfig(filepath.Join(root, "tree", "app"))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, file := range files {
		got[strings.TrimPrefix(file.Path, root+"/")] = file.Runs
	}
	expect(t, "files", got, map[string][]string{
		"tree/app/.codex/config.toml":     {"npx srv", "https://example.invalid", "say done"},
		"tree/app/.codex/agents/bad.toml": nil,
		"tree/.codex/rules/team.rules":    nil,
		"main/.codex/hooks.json":          {"make tidy"},
	})
}

func TestTheUsersOwnFolderIsNoProjectConfig(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	write(t, home, map[string]string{".codex/config.toml": "model = 'm'"})
	expect(t, "files", configPaths(home), nil)
}
