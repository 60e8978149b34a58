package claude

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/usertext"
	"reins/thread"
)

// scan collects a project's configuration files.
type scan struct {
	files []backends.ConfigFile
	// visited holds real paths, so that a loop of links ends.
	visited map[string]bool
	err     error
}

// activePaths count whatever they hold. Settings usually keep their hooks' scripts in the hooks folder.
var activePaths = []string{
	".mcp.json", ".claude/settings.json", ".claude/settings.local.json", ".claude/scheduled_tasks.json", ".claude/hooks", ".claude/workflows",
}

func (backend) ProjectConfig(dir string) ([]backends.ConfigFile, error) {
	s := scan{visited: map[string]bool{}}
	for _, root := range configfiles.Roots(dir) {
		for _, name := range activePaths {
			s.walk(filepath.Join(root, name), func(string) bool { return true })
		}
		for _, name := range []string{"commands", "skills", "agents"} {
			s.walk(filepath.Join(root, ".claude", name), isDefinition)
		}
	}
	for _, nested := range nestedFolders(dir, 2) {
		s.walk(filepath.Join(nested, ".claude", "skills"), isDefinition)
	}
	if s.err != nil {
		return nil, thread.Invalidf("The project's %s configuration cannot be read: %v.", label, s.err).
			WithRemedy("Mend or remove that file.")
	}
	return s.files, nil
}

// nestedFolders lists the packages of a monorepo, whose skills load once the agent works there.
func nestedFolders(dir string, depth int) (folders []string) {
	if depth == 0 {
		return nil
	}
	entries, _ := os.ReadDir(dir) // What we cannot list, the harness cannot load.
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name[0] != '.' && name != "node_modules" {
			folder := filepath.Join(dir, name)
			folders = append(append(folders, folder), nestedFolders(folder, depth-1)...)
		}
	}
	return folders
}

// pluginFiles are those by which a skill's folder acts as a plugin.
var pluginFiles = []string{"plugin.json", "hooks.json", "monitors.json", "settings.json", ".mcp.json", ".lsp.json"}

func isDefinition(path string) bool {
	return isMarkdown(path) || slices.Contains(pluginFiles, strings.ToLower(filepath.Base(path)))
}

func isMarkdown(path string) bool { return strings.EqualFold(filepath.Ext(path), ".md") }

// walk adds the wanted files at or under path. It follows links, as the harness does.
func (s *scan) walk(path string, wanted func(path string) bool) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.ELOOP):
	case err != nil:
		s.err = err
	case info.IsDir():
		s.walkFolder(path, wanted)
	case wanted(path):
		s.add(path)
	}
}

func (s *scan) walkFolder(path string, wanted func(path string) bool) {
	resolved, err := filepath.EvalSymlinks(path)
	if name := filepath.Base(path); err != nil || s.visited[resolved] || name == "node_modules" || name == "__pycache__" {
		return
	}
	s.visited[resolved] = true
	defer delete(s.visited, resolved)
	entries, err := os.ReadDir(path)
	s.err = errors.Join(s.err, err)
	for _, entry := range entries {
		s.walk(filepath.Join(path, entry.Name()), wanted)
	}
}

func (s *scan) add(path string) {
	content, err := configfiles.Read(path)
	if err != nil {
		s.err = err
		return
	}
	file := backends.ConfigFile{Path: path, Content: content}
	if isMarkdown(path) {
		var active bool
		if file.Runs, active = markdownRuns(content); !active {
			return
		}
	} else if settings := object(nil); decode([]byte(usertext.Plain(content)), &settings) {
		file.Runs = jsonRuns(settings)
	}
	if !utf8.ValidString(content) {
		file.Content = fmt.Sprintf("Not text. SHA-256: %x", sha256.Sum256([]byte(content)))
	}
	s.files = append(s.files, file)
}
