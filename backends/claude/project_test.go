package claude

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"reins/tests/stage"
)

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	if err := stage.WriteFiles(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestProjectConfig(t *testing.T) {
	repository := folderWith(t, map[string]string{
		".git/HEAD":                            "",
		".mcp.json":                            `{"mcpServers":{"a":{"command":"npx","args":["a"]},"b":{"url":"http://b.test"}}}`,
		"app/CLAUDE.md":                        "Be brief.",
		"app/.claude/settings.json":            "\uFEFF" + `{"hooks":{"Stop":[{"hooks":[{"command":"make"}]}]},"apiKeyHelper":"key.sh"}`,
		"app/.claude/settings.local.json":      "{broken",
		"app/.claude/hooks/check.sh":           "exit 0",
		"app/.claude/commands/plain.md":        "---\ndescription: Review React hooks\n---\nSay hello! `now`",
		"app/.claude/commands/git/status.md":   "Status: !`git status`\n```!\nls\n```",
		"app/.claude/agents/hooked.md":         "\uFEFF---\r\nhooks:\r\n  Stop:\r\n    - command: lint\r\n---\r\n",
		"app/.claude/agents/escaped.md":        "---\n\"h\\x6foks\": {}\n---\n",
		"app/.claude/skills/a/helper.py":       "print()",
		"app/.claude/skills/a/.mcp.json":       "{}",
		"app/pkg/ui/.claude/skills/b/SKILL.md": "---\nallowed-tools: Bash\n---\n",
		"shared/SKILL.md":                      "!`date`",
	})
	for link, target := range map[string]string{"app/.claude/skills/linked": "shared", "shared/loop": "shared"} {
		if err := os.Symlink(filepath.Join(repository, target), filepath.Join(repository, link)); err != nil {
			t.Fatal(err)
		}
	}
	files, err := backend{}.ProjectConfig(filepath.Join(repository, "app"))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, file := range files {
		got[strings.TrimPrefix(file.Path, repository+"/")] = file.Runs
	}
	want := map[string][]string{
		".mcp.json":                            {"npx a", "http://b.test"},
		"app/.claude/settings.json":            {"key.sh", "make"},
		"app/.claude/settings.local.json":      nil,
		"app/.claude/hooks/check.sh":           nil,
		"app/.claude/commands/git/status.md":   {"git status", "ls"},
		"app/.claude/agents/hooked.md":         {"lint"},
		"app/.claude/agents/escaped.md":        nil,
		"app/.claude/skills/a/.mcp.json":       nil,
		"app/.claude/skills/linked/SKILL.md":   {"date"},
		"app/pkg/ui/.claude/skills/b/SKILL.md": nil,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
