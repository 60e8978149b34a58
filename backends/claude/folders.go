package claude

import (
	"os"
	"path/filepath"
	"strconv"

	"reins/backends"
)

func (s *session) ownFolders() (own backends.OwnFolders) {
	dir := configDir(s.env)
	own.Reference = backends.SkillFolders(filepath.Join(dir, "skills"), filepath.Join(dir, "commands"), filepath.Join(dir, "plugins", "cache"))
	// The harness sends the agent to these for the output of a long or background command.
	if project := filepath.Dir(s.transcript); s.transcript != "" && s.id != "" {
		own.Reference = append(own.Reference, filepath.Join(project, s.id, "tool-results"))
		for _, temp := range []string{s.profile.getenv("CLAUDE_CODE_TMPDIR"), s.profile.getenv("TMPDIR"), "/tmp"} {
			if temp != "" {
				own.Reference = append(own.Reference, filepath.Join(temp, "claude-"+strconv.Itoa(os.Getuid()), filepath.Base(project), s.id, "tasks"))
			}
		}
	}
	// A memory folder that a setting has moved could be anywhere.
	if filepath.Dir(filepath.Dir(s.memory)) == filepath.Join(dir, "projects") && !isLink(s.memory) {
		own.Memory = []string{s.memory}
	}
	return own
}
