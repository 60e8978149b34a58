package wide

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var goSource = filepath.Join(build.Default.GOROOT, "src")

// copySource copies the scene's share of the Go distribution's source into the project, and commits it.
func (s scene) copySource() (files, bytes int) {
	seen := 0
	s.Must(fs.WalkDir(os.DirFS(goSource), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if seen++; files < s.of(seen) || path == "net/http/server.go" {
			content := s.ReadFile(goSource, path)
			s.WriteFiles(s.Project, map[string]string{path: content})
			files, bytes = files+1, bytes+len(content)
		}
		return nil
	}))
	s.shell("git add --all && git -c gc.auto=0 -c maintenance.auto=false commit --quiet --message Source")
	return files, bytes
}

// excerpts returns a function that gives, in turn, pieces of the Go source of about the size asked for.
func (s scene) excerpts() func(size int) (path, text string) {
	var paths []string
	s.Must(fs.WalkDir(os.DirFS(goSource), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, ".go") {
			paths = append(paths, path)
		}
		return err
	}))
	at, rest := 0, ""
	return func(size int) (string, string) {
		for rest == "" {
			at = (at + 101) % len(paths)
			rest = s.ReadFile(goSource, paths[at])
			rest = rest[:min(len(rest), 64<<10)] // Else generated tables would make up most of the text.
		}
		end := min(size, len(rest))
		if more := strings.IndexByte(rest[end:], '\n'); more >= 0 {
			end += more + 1
		}
		text := rest[:end]
		rest = rest[end:]
		return paths[at], strings.ToValidUTF8(text, "")
	}
}
