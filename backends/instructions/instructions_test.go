package instructions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/tests/stage"
)

func TestInstructionsStayInsideTheProject(t *testing.T) {
	home := t.TempDir()
	if err := stage.WriteFiles(home, map[string]string{"secret": "SECRET", "project/AGENTS.md": "Be brief."}); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"CLAUDE.md": "AGENTS.md", "CLAUDE.local.md": "../secret"} {
		if err := os.Symlink(target, filepath.Join(home, "project", link)); err != nil {
			t.Fatal(err)
		}
	}
	if got := Gather(filepath.Join(home, "project"), "CLAUDE*.md"); !strings.Contains(got, "Be brief.") || strings.Contains(got, "SECRET") {
		t.Errorf("got %q", got)
	}
}
