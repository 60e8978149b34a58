package claude

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// maxInstructions bounds one file of instructions.
const maxInstructions = 256 << 10

// projectInstructions gathers the plain instructions that the harness leaves out, along with
// the settings, in an untrusted project. No link or import reaches a file outside the project.
func projectInstructions(dir string) string {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return ""
	}
	defer root.Close()
	rules, _ := fs.Glob(root.FS(), ".claude/rules/*.md")
	var text strings.Builder
	for _, name := range append([]string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"}, rules...) {
		if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxInstructions {
			continue
		}
		if content, err := root.ReadFile(name); err == nil {
			fmt.Fprintf(&text, "\n\nContents of %s:\n\n%s", name, strings.TrimPrefix(string(content), "\uFEFF"))
		}
	}
	if text.Len() == 0 {
		return ""
	}
	return "The project's files give these instructions. Files that they name with @ are not included; read those that you need." + text.String()
}
