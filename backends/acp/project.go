package acp

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/usertext"
	"reins/thread"
)

var openCodeSettings = []string{"opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"}

func (openCode) ProjectConfig(dir string) ([]backends.ConfigFile, error) {
	// OpenCode writes a package.json of its own in .opencode, which therefore cannot be part of the trust.
	files, err := configFiles(dir, slices.Concat(openCodeSettings, []string{".opencode/plugin*", ".opencode/tool*", ".opencode/agent*", ".opencode/mode*", ".opencode/command*"})...)
	if err != nil {
		return nil, err
	}
	// A skill that is called as a command runs what it embeds.
	skills, err := configFiles(dir, ".opencode/skill*/*/SKILL.md", ".agents/skills/*/SKILL.md")
	return append(files, slices.DeleteFunc(skills, func(file backends.ConfigFile) bool { return !strings.Contains(file.Content, "!`") })...), err
}

// refusePlugins fails in a project that has plugins. OpenCode runs them even when it is told to leave out the project's configuration.
func (openCode) refusePlugins(dir string) error {
	files, err := configFiles(dir, slices.Concat(openCodeSettings, []string{".opencode/plugin", ".opencode/plugins"})...)
	for _, file := range files {
		settings := decodeSettings[object](file.Content)
		// Code is no settings, and what we cannot parse may name a plugin too.
		if settings == nil && strings.TrimSpace(file.Content) != "" || settings["plugin"] != nil || settings["plugins"] != nil {
			return thread.Problemf(thread.ProblemForbidden, "OpenCode cannot be kept from running a project's plugins, and you have not trusted `%s`.", file.Path).
				WithRemedy("Trust the project, or choose another agent.")
		}
	}
	return err
}

// configFiles reads what the patterns match in a project and its parents, with all that is below it.
func configFiles(dir string, patterns ...string) (files []backends.ConfigFile, err error) {
	for _, root := range configfiles.Roots(dir) {
		for _, pattern := range patterns {
			names, _ := fs.Glob(os.DirFS(root), pattern)
			for _, name := range names {
				for _, path := range configfiles.Under(filepath.Join(root, name)) {
					content, err := configfiles.Read(path)
					if err != nil {
						return nil, err
					}
					files = append(files, backends.ConfigFile{Path: path, Content: content, Runs: runs(path, content)})
				}
			}
		}
	}
	return files, nil
}

func decodeSettings[T any](content string) T {
	return decode[T](jsonc.ToJSON([]byte(usertext.Plain(content))))
}

// runs lists the commands, servers and plugins that a file names, or the file itself if it is code.
func runs(path, content string) []string {
	switch filepath.Ext(path) {
	case ".js", ".ts":
		return []string{path}
	case ".json", ".jsonc":
		return configfiles.Runs(decodeSettings[object](content), func(key string) bool {
			key = strings.ToLower(key)
			return key == "plugin" || key == "plugins" || key == "shell" || strings.HasSuffix(key, "url") || strings.HasSuffix(key, "command")
		})
	}
	return nil
}
