package backends

import (
	"io/fs"
	"os"
	"path/filepath"
)

// OwnFolders are those outside the workspace that a harness tells its agent to use.
type OwnFolders struct {
	// Reference holds skills and saved output, which may be read like the workspace.
	Reference []string
	// Memory holds the agent's notes on this project, and counts as an extra folder.
	Memory []string
}

// SkillFolders returns those folders and the links in them, by which skills are often installed.
func SkillFolders(folders ...string) []string {
	var links []string
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // Most users have few of them.
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink != 0 {
				links = append(links, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return append(links, folders...)
}
