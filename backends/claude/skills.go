package claude

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/thread"
)

const skillTool = "Skill"

var plainSkillName = thread.Pattern(`^\w[\w-]*$`)

// plainSkill returns the files that define a skill, if using it only puts their text in the context.
// It returns none for a skill that runs or allows something, or that comes with the harness or a plugin.
func plainSkill(input object, configDirs []string) (files []string) {
	name := strings.TrimPrefix(input.text("skill"), "/")
	if !plainSkillName().MatchString(name) || strings.ContainsAny(input.text("args"), "`") {
		return nil
	}
	for _, dir := range configDirs {
		for _, path := range []string{filepath.Join(dir, "skills", name, "SKILL.md"), filepath.Join(dir, "commands", name+".md")} {
			text, err := configfiles.Read(path)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if _, active := markdownRuns(text); active || err != nil {
				return nil
			}
			files = append(files, path)
		}
	}
	return files
}

// configDirs are the user's configuration folder and, if they load, the project's.
func configDirs(place backends.Place, env []string) []string {
	dirs := []string{configDir(env)}
	if place.Trusted {
		for _, root := range configfiles.Roots(place.Dir) {
			dirs = append(dirs, filepath.Join(root, ".claude"))
		}
	}
	return dirs
}
