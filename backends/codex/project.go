package codex

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/paths"
	"reins/backends/usertext"
)

// configNames are what Codex loads from a trusted .codex folder, and the scripts that its hooks keep there.
var configNames = []string{"config.toml", "hooks.json", "rules", "agents", "hooks"}

func (b backend) ProjectConfig(dir string) ([]backends.ConfigFile, error) {
	var files []backends.ConfigFile
	for _, path := range configPaths(dir) {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, backends.ConfigFile{Path: path, Content: string(content), Runs: runs(path, content)})
	}
	return files, nil
}

func configPaths(dir string) (paths []string) {
	home, _ := os.UserHomeDir()
	for _, folder := range projectFolders(dir) {
		if folder == home { // Its .codex is the user's own.
			continue
		}
		for _, name := range configNames {
			paths = append(paths, configfiles.Under(filepath.Join(folder, ".codex", name))...)
		}
	}
	return paths
}

// projectFolders are those whose .codex counts in dir: all up to the repository's
// root and, for a linked worktree, their twins in the main checkout.
func projectFolders(dir string) []string {
	folders := ancestors(dir)
	for i, root := range folders {
		if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
			continue
		}
		folders = folders[:i+1]
		if main := mainCheckout(root); main != "" {
			for _, folder := range folders {
				folders = append(folders, filepath.Join(main, strings.TrimPrefix(folder, root)))
			}
		}
		return folders
	}
	return folders[:1]
}

func mainCheckout(worktree string) string {
	link, _ := os.ReadFile(filepath.Join(worktree, ".git"))
	gitDir := paths.Absolute(worktree, strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:")))
	if main, _, linked := strings.Cut(filepath.ToSlash(gitDir), "/.git/worktrees/"); linked {
		return filepath.FromSlash(main)
	}
	return ""
}

// ancestors starts with dir itself.
func ancestors(dir string) []string {
	if parent := filepath.Dir(dir); parent != dir {
		return append([]string{dir}, ancestors(parent)...)
	}
	return []string{dir}
}

// trustArgs override, for this process, the trust in the user's config.toml. A project with nothing
// to load is left alone, because Codex also drops the AGENTS.md of one that is marked untrusted.
func trustArgs(place backends.Place) []string {
	if len(configPaths(place.Dir)) == 0 {
		return nil
	}
	level := "untrusted"
	if place.Trusted {
		level = "trusted"
	}
	projects := map[string]object{}
	for _, folder := range projectFolders(place.Dir) {
		projects[folder] = object{"trust_level": level}
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			projects[resolved] = projects[folder]
		}
	}
	return override("projects", projects)
}

// override makes the arguments that set one key of Codex's configuration.
func override(key string, value any) []string {
	var line strings.Builder
	_ = toml.NewEncoder(&line).SetTablesInline(true).Encode(object{"value": value}) // Maps of plain values always encode.
	return []string{"-c", key + "=" + strings.TrimSpace(strings.TrimPrefix(line.String(), "value = "))}
}

// runs lists the commands and servers named in a file. Codex loads nothing from one that does not parse.
func runs(path string, content []byte) []string {
	content = []byte(usertext.Plain(content))
	var tree object
	switch filepath.Ext(path) {
	case ".toml":
		_ = toml.Unmarshal(content, &tree)
	case ".json":
		_ = json.Unmarshal(content, &tree)
	}
	return configfiles.Runs(tree, func(key string) bool {
		return key == "notify" || strings.HasSuffix(key, "url") || strings.HasPrefix(key, "command")
	})
}
