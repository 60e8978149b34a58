package claude

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"reins/backends/configfiles"
)

const byteOrderMark = "\uFEFF"

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// readOutput returns the end of a file in which the harness keeps a command's output, or nothing.
func readOutput(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var output strings.Builder
	skipped := max(0, info.Size()-configfiles.MaxSize)
	if skipped > 0 {
		output.WriteString(omission(skipped))
	}
	_, _ = io.Copy(&output, io.NewSectionReader(file, skipped, configfiles.MaxSize)) // Part of the output is better than none.
	return strings.ToValidUTF8(output.String(), "\uFFFD")
}

func omission(size int64) string { return fmt.Sprintf("[%d bytes left out]\n", size) }
