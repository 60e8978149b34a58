//go:build unix

package files

import (
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// inherit gives a file the owner of like and the extended attributes of original, which hold Linux's access lists.
// It reports whether nothing is lost if the file takes the original's place.
func inherit(file *os.File, like fs.FileInfo, original *os.File) bool {
	stat, ok := like.Sys().(*syscall.Stat_t)
	fit := ok && file.Chown(int(stat.Uid), int(stat.Gid)) == nil && stat.Nlink == 1
	if !fit || original == nil {
		return fit
	}
	from, to := int(original.Fd()), int(file.Fd())
	if size, err := unix.Flistxattr(from, nil); err != nil || size == 0 {
		return true
	}
	buffer := make([]byte, 64<<10)
	size, err := unix.Flistxattr(from, buffer)
	if err != nil {
		return false
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(buffer[:size]), "\x00"), "\x00") {
		if size, err := unix.Fgetxattr(from, name, buffer); err != nil || unix.Fsetxattr(to, name, buffer[:size], 0) != nil {
			return false
		}
	}
	return true
}
