package files

import (
	"io/fs"
	"os"
)

// inherit reports that no file can take another's place, which would lose its access list, streams and links.
func inherit(*os.File, fs.FileInfo, *os.File) bool { return false }
