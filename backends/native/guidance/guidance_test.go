package guidance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/paths"
	"reins/tests/stage"
)

// placeWith writes the files in a new home folder. A text that starts with "-> " makes a link.
func placeWith(t testing.TB, workspace string, files map[string]string) backends.Place {
	home := paths.Real(t.TempDir())
	if err := stage.WriteFiles(home, files); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if target, link := strings.CutPrefix(text, "-> "); link {
			path := filepath.Join(home, name)
			if os.Remove(path) != nil || os.Symlink(target, path) != nil {
				t.Fatal("cannot link", name)
			}
		}
	}
	return backends.Place{Dir: filepath.Join(home, workspace), Env: []string{"HOME=" + home, "PATH=/usr/bin:/bin"}}
}

func wantFiles(t *testing.T, notes []tools.Note, want ...string) {
	t.Helper()
	var got []string
	for _, note := range notes {
		if name, found := strings.CutPrefix(note.Label, "Instructions: "); found {
			got = append(got, name)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEnvironment(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"not a repository":            {"p/a": "", ".git/stray": ""},
		"repository, on branch fix/a": {"p/.git/HEAD": "ref: refs/heads/fix/a\n"},
		"repository, on branch tree":  {"p/.git": "gitdir: ../main/.git/worktrees/p\r\n", "main/.git/worktrees/p/HEAD": "ref: refs/heads/tree\n"},
		"repository, detached HEAD":   {"p/.git/HEAD": "5ad8ca5e1f0b4c7d9a2e3f6b8c1d4e7f0a3b6c9d\n"},
	} {
		place := placeWith(t, "p", files)
		text := Load(place).Notes[0].Text
		if !strings.Contains(text, "<git>"+want+"</git>") || !strings.Contains(text, "<cwd>"+place.Dir+"</cwd>") || len(text) > 400 {
			t.Errorf("want %s in %s", want, text)
		}
	}
}

func TestInstructionsComeOnceAndInOrder(t *testing.T) {
	place := placeWith(t, "repo/app", map[string]string{
		".codex/AGENTS.md": "overridden", ".codex/AGENTS.override.md": "codex", ".claude/CLAUDE.md": "claude, see\u00a0@~/style.md.", "style.md": "style",
		".config/reins/AGENTS.md": "reins", "AGENTS.md": "above the repository",
		"repo/.git/HEAD": "", "repo/AGENTS.md": "root", "repo/CLAUDE.md": "-> AGENTS.md",
		"repo/app/AGENTS.md": "app @docs/a.md `@docs/no.md` me@docs/no.md @types/node\n```\n@docs/no.md\n```", "repo/app/CLAUDE.md": "@AGENTS.md\n",
		"repo/app/docs/a.md": "a loop: @../AGENTS.md", "repo/app/docs/no.md": "no", "repo/app/CLAUDE.local.md": "local", "repo/app/.claude/CLAUDE.md": "root\r\n",
		"repo/app/.claude/rules/go/all.md": "always", "repo/app/.claude/rules/ts.md": "---\npaths: **/*.{ts,tsx}, *.js\n---\ntyped",
		"repo/app/.claude/rules/sql.md": "---\npaths:\n  - db/**\n---\nsql",
		"repo/app/web/AGENTS.md":        "web", "repo/app/web/CLAUDE.md": "root", "repo/app/web/ui/CLAUDE.md": "ui", "repo/app/web/node_modules/x/AGENTS.md": "foreign",
	})
	g := Load(place)
	wantFiles(t, g.Notes, "~/.codex/AGENTS.override.md", "~/.claude/CLAUDE.md", "~/style.md", "~/.config/reins/AGENTS.md",
		"~/repo/AGENTS.md", "AGENTS.md", "docs/a.md", "CLAUDE.local.md", ".claude/rules/go/all.md")
	for range 2 {
		wantFiles(t, g.Nested([]string{place.Dir + "/web/ui/a.tsx", place.Dir + "/web/b.tsx"}), "web/AGENTS.md", "web/ui/CLAUDE.md", ".claude/rules/ts.md")
	}
	wantFiles(t, g.Nested([]string{place.Dir + "/web/node_modules/x/a.go", place.Dir + "/db/a.sql", filepath.Dir(place.Dir)}), "web/AGENTS.md", ".claude/rules/sql.md")
	if g.Notices != nil {
		t.Error(g.Notices)
	}
}

func TestAProjectReachesNothingPrivate(t *testing.T) {
	place := placeWith(t, "p", map[string]string{
		".git/HEAD": "", "diary.md": "PRIVATE", "elsewhere/s/SKILL.md": "PRIVATE", "elsewhere/c.md": "PRIVATE", "p/.env": "PRIVATE", "p/sub/.git/config": "PRIVATE",
		"p/AGENTS.md": "See @../diary.md @~/diary.md @.env @sub/.git/config", "p/CLAUDE.md": "-> .env", "p/web/AGENTS.md": "-> ../../diary.md",
		"p/.claude/skills": "-> ../../elsewhere", "p/.agents/skills/s": "-> ../../../elsewhere/s", "p/.claude/rules": "-> ../../elsewhere",
		"p/.claude/commands/c.md": "-> ../../.env",
	})
	g := Load(place)
	if all := fmt.Sprint(g.Notes, g.Nested([]string{place.Dir + "/web/a"}), g.Commands, g.Expand("/c")); strings.Contains(all, "PRIVATE") || g.Reference != nil {
		t.Error(all, g.Reference)
	}
	if all := fmt.Sprint(g.Notices); !strings.Contains(all, "`~/diary.md` was left out: it leads outside") || !strings.Contains(all, "`.env` was left out: it may hold secrets") {
		t.Error(all)
	}
}

func TestTheCapSparesTheMostSpecific(t *testing.T) {
	long := strings.Repeat("é ", 20_000)
	g := Load(placeWith(t, "p", map[string]string{".codex/AGENTS.md": "general", ".claude/CLAUDE.md": "a" + long, "p/AGENTS.md": "b" + long, "p/CLAUDE.local.md": "mine"}))
	wantFiles(t, g.Notes, "~/.claude/CLAUDE.md", "AGENTS.md", "CLAUDE.local.md")
	if size := len(fmt.Sprint(g.Notes)); size > longestAll+1000 || len(g.Notices) != 3 {
		t.Error(size, g.Notices)
	}
}

func TestSkills(t *testing.T) {
	saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("---\r\nname: pdf\r\ndescription: Use when: a PDF\r\n  is named\r\n---\r\nBODY $1")
	place := placeWith(t, "p", map[string]string{
		"p/.agents/skills/pdf/SKILL.md": saved, ".claude/skills/pdf/SKILL.md": "the user's",
		"p/.claude/skills/ship/SKILL.md": "---\ndisable-model-invocation: true\n---\nShip.", "p/.claude/skills/bad/SKILL.md": "---\nname: [\n---\nBad.",
		".codex/skills/lore": "-> ../../store/lore", "store/lore/SKILL.md": "---\nuser-invocable: false\ndescription: >\n  Old\n  tales\n---\nBODY",
	})
	g := Load(place)
	if list := g.Notes[1].Text; !strings.HasSuffix(list, "\n- pdf (.agents/skills/pdf/SKILL.md): Use when: a PDF is named\n- lore (~/.codex/skills/lore/SKILL.md): Old tales\n</skills>") {
		t.Error(list)
	}
	if !slices.Contains(g.Reference, filepath.Join(place.Dir, "../store/lore")) || len(g.Notices) != 1 || len(g.Commands) != 2 || g.Commands[1].Name != "ship" {
		t.Error(g.Reference, g.Notices, g.Commands)
	}
	if got := g.Expand("/pdf"); !strings.Contains(got, ".agents/skills/pdf/SKILL.md") || !strings.HasSuffix(got, "\nBODY $1") {
		t.Error(got)
	}
}

func manySkills(count int) map[string]string {
	files := map[string]string{"p/.git/HEAD": "ref: refs/heads/main", "p/AGENTS.md": strings.Repeat("Be brief.\n", 500), "p/CLAUDE.md": "@AGENTS.md"}
	for i := range count {
		files[fmt.Sprintf(".claude/skills/s%d/SKILL.md", i)] = "---\ndescription: " + strings.Repeat("word ", 60) + "\n---\n" + strings.Repeat("A step.\n", 600)
	}
	return files
}

func TestTheListOfSkillsIsBounded(t *testing.T) {
	g := Load(placeWith(t, "p", manySkills(500)))
	if list := g.Notes[2].Text; len(list) > longestSkillList+400 || !strings.Contains(list, "files in ~/.claude/skills.") || len(g.Commands) != 500 || len(g.Notices) != 1 {
		t.Error(list, len(g.Commands), g.Notices)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{0, 10, 500} {
		place := placeWith(b, "p", manySkills(count))
		b.Run(fmt.Sprint(count, " skills"), func(b *testing.B) {
			for b.Loop() {
				Load(place)
			}
		})
	}
}

func TestCommands(t *testing.T) {
	g := Load(placeWith(t, "p", map[string]string{
		"p/.claude/commands/fix.md":      "\uFEFF---\r\ndescription: Fix issue #1\r\nargument-hint: [number] [who]\r\n---\r\nFix $1 for $2, under $1.50.",
		"p/.agents/commands/git/push.md": "# Push\n!`git status` $ARGUMENTS", ".codex/prompts/fix.md": "the user's", ".config/reins/commands/plain.md": "Review.",
	}))
	want := []backends.Command{{Name: "git:push", Description: "Push"}, {Name: "fix", Description: "Fix issue #1", Hint: "[number] [who]"}, {Name: "plain", Description: "Review."}}
	if !slices.Equal(g.Commands, want) {
		t.Error(g.Commands)
	}
	for text, want := range map[string]string{
		`/fix $2 "Ann Lee"`: "Fix $2 for Ann Lee, under $1.50.", "/fix 7": "Fix 7 for , under $1.50.",
		"/fix 7 Ann now": "Fix 7 for Ann, under $1.50.\n\nArguments: 7 Ann now", "/git:push\nit's\ndone": "# Push\n!`git status` it's\ndone",
		"/plain a.go": "Review.\n\nArguments: a.go", "/fixes 7": "/fixes 7", "fix 7": "fix 7", "/usr/bin is gone": "/usr/bin is gone", "": "",
	} {
		if got := g.Expand(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
