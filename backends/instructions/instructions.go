// Package instructions supplies a project's plain instructions, which a harness
// leaves out along with the settings when the project is not trusted.
package instructions

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"reins/backends/paths"
)

// Gather quotes the files of a project that match the patterns. No link or import reaches a file outside it.
func Gather(dir string, patterns ...string) string {
	project := paths.Real(dir)
	var text strings.Builder
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(project), pattern)
		for _, name := range names {
			if content, _, err := Read(project, filepath.Join(project, name)); err == nil {
				fmt.Fprintf(&text, "\n\nContents of %s:\n\n%s", name, content)
			}
		}
	}
	if text.Len() == 0 {
		return ""
	}
	return "The project's files give these instructions. Files that they name with @ are not included; read those that you need." + text.String()
}
