// Package paths finds where a path really leads and knows which names are sensitive.
package paths

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	separator = string(filepath.Separator)
	windows   = runtime.GOOS == "windows"
	maxLinks  = 40
	maxLength = 4096
)

// Join puts a relative path under dir. It keeps "..", whose meaning depends on links.
func Join(dir, path string) string {
	if filepath.IsAbs(path) || filepath.VolumeName(path) != "" || path != "" && os.IsPathSeparator(path[0]) {
		return path
	}
	return dir + separator + path
}

// Absolute is Join for a harness that cleans a path without looking at links.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Below returns the rest of a clean path that is root or lies under it.
// Spellings that differ in case match where the file system takes them for one folder.
func Below(root, path string) (rest string, ok bool) {
	if root == "" || len(path) < len(root) {
		return "", false
	}
	head, rest := path[:len(root)], path[len(root):]
	if rest != "" && !strings.HasPrefix(rest, separator) && !strings.HasSuffix(root, separator) {
		return "", false
	}
	if head != root && (!strings.EqualFold(head, root) || !sameFile(head, root)) {
		return "", false
	}
	return strings.TrimPrefix(rest, separator), true
}

// Within reports whether a clean path is root or lies under it.
func Within(root, path string) bool {
	_, ok := Below(root, path)
	return ok
}

// WithinAny is Within for several roots.
func WithinAny(roots []string, path string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return Within(root, path) })
}

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(Real(path))
	return err == nil && info.IsDir()
}

// Real is the best guess at where path leads. Unlike the system, it sees through folders that are yet to be made.
func Real(path string) string {
	resolved, _ := Resolver{}.Resolve(path)
	return resolved
}

// Entry is like Real, but does not follow the last name.
func Entry(path string) string {
	dir, name := filepath.Split(path)
	return filepath.Join(Real(dir), name)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Resolver follows links. It remembers what it saw, so it serves one decision only.
type Resolver map[string]string

// Resolve returns where an absolute path leads, whether or not anything is there yet.
// If that cannot be told, it returns its best guess and false.
func (r Resolver) Resolve(path string) (string, bool) {
	path = native(path)
	if !filepath.IsAbs(path) || strings.ContainsRune(path, 0) || windows && strings.HasPrefix(path, `\\`) {
		return filepath.Clean(path), false
	}
	at, rest := splitRoot(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, separator)
		switch name {
		case "", ".":
			continue
		case "..":
			at = filepath.Dir(at)
			continue
		}
		next := strings.TrimSuffix(at, separator) + separator + name
		if links > maxLinks || len(next) > maxLength || ambiguous(at, name) {
			return filepath.Join(next, rest), false
		}
		if target := r.link(next); target != "" {
			links++
			at, rest = splitRoot(Join(at, target) + separator + rest)
		} else {
			at = canonical(next)
		}
	}
	return at, true
}

func (r Resolver) link(path string) string {
	target, seen := r[path]
	if !seen {
		// A Windows junction is irregular.
		if info, err := os.Lstat(path); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			target, _ = os.Readlink(path)
			target = native(target)
		}
		r[path] = target
	}
	return target
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + separator, path[len(volume):]
}

func native(path string) string {
	if windows {
		return Unprefixed(filepath.FromSlash(path))
	}
	return path
}

// Unprefixed gives a Windows path that starts with \\?\ the spelling that other programs use and accept.
func Unprefixed(path string) string {
	if rest, found := strings.CutPrefix(path, `\\?\UNC\`); found {
		return `\\` + rest
	}
	if rest, found := strings.CutPrefix(path, `\\?\`); found && strings.Index(rest, ":") == 1 {
		return rest
	}
	return path
}

// ambiguous reports a name that may lead elsewhere for the agent than for this process.
func ambiguous(dir, name string) bool {
	if windows {
		return strings.Contains(name, ":") || strings.TrimRight(name, ". ") != name
	}
	return dir == "/dev" && (name == "fd" || name == "tcp" || name == "udp") ||
		Within("/proc", dir) && (name == "cwd" || name == "fd" || name == "environ")
}

// canonical undoes the aliases that are not links: macOS's data volume and Windows' short names.
func canonical(path string) string {
	if runtime.GOOS == "darwin" {
		if rest, ok := Below("/System/Volumes/Data", path); ok && rest != "" {
			return separator + rest
		}
	}
	if windows && strings.Contains(filepath.Base(path), "~") {
		if long, err := filepath.EvalSymlinks(path); err == nil {
			return long
		}
	}
	return path
}

// BacksOut reports whether ".." follows a name in the path.
func BacksOut(path string) bool {
	named := false
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		if name == ".." && named {
			return true
		}
		named = named || name != ".." && name != "." && name != ""
	}
	return false
}
