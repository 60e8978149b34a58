// Package instructions supplies a project's plain instructions, which a harness
// leaves out along with the settings when the project is not trusted.
package instructions

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// maxSize bounds one file.
const maxSize = 256 << 10

// Gather quotes the files of a project that match the patterns. No link or import reaches a file outside it.
func Gather(dir string, patterns ...string) string {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return ""
	}
	defer root.Close()
	var text strings.Builder
	for _, pattern := range patterns {
		names, _ := fs.Glob(root.FS(), pattern)
		for _, name := range names {
			if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxSize {
				continue
			}
			if content, err := root.ReadFile(name); err == nil {
				fmt.Fprintf(&text, "\n\nContents of %s:\n\n%s", name, strings.TrimPrefix(string(content), "\uFEFF"))
			}
		}
	}
	if text.Len() == 0 {
		return ""
	}
	return "The project's files give these instructions. Files that they name with @ are not included; read those that you need." + text.String()
}
