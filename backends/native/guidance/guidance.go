// Package guidance finds what the user and the project have written for an agent: instructions, skills and commands.
package guidance

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/paths"
	"reins/backends/proc"
)

// Guide is what applies in one place. It is loaded anew for each turn, so loading is quick.
type Guide struct {
	// Notes are the facts of the environment, the global and root instructions, and the list of skills.
	Notes []tools.Note
	// Commands are the custom commands and the skills that the user can call.
	Commands []backends.Command
	// Reference are the folders outside the workspace that hold skills.
	Reference []string
	// Notices tell the user of files that were cut or could not be read.
	Notices []string

	// base is what every turn is sent, and so what nested instructions need not repeat.
	base    collection
	prompts map[string]prompt
}

// Load reads the guidance of a place. It runs nothing.
func Load(place backends.Place) *Guide {
	g := &Guide{prompts: map[string]prompt{}}
	c := &g.base
	c.workspace, c.sent = paths.Real(place.Dir), map[string]bool{}
	if home := proc.Home(place.Env); home != "" {
		c.home = paths.Real(home)
	}
	repository := paths.Repository(c.workspace)
	c.project = cmp.Or(repository, c.workspace)
	// A repository of dotfiles does not make the whole home folder one project.
	if paths.Within(c.project, c.home) {
		c.project = c.workspace
	}

	var skills, commands []source
	if c.home != "" {
		own := func(variable, usual string) source {
			if path := proc.Getenv(place.Env, variable); filepath.IsAbs(path) {
				return source{path: path}
			}
			return source{path: filepath.Join(c.home, usual)}
		}
		reins, claude, codex := own("XDG_CONFIG_HOME", ".config").join("reins"), own("CLAUDE_CONFIG_DIR", ".claude"), own("CODEX_HOME", ".codex")
		agents := source{path: filepath.Join(c.home, ".agents")}
		c.addAgents(codex)
		c.add(claude.join("CLAUDE.md"))
		c.addRules(claude.join("rules"), c.workspace)
		c.addAgents(reins)
		skills = []source{reins.join("skills"), agents.join("skills"), claude.join("skills"), codex.join("skills")}
		commands = []source{reins.join("commands"), agents.join("commands"), claude.join("commands"), codex.join("prompts")}
	}
	for _, folder := range c.foldersDownTo(c.workspace, c.project) {
		c.addFolder(folder)
		// Of two with one name the first counts, which is the nearer.
		skills = slices.Insert(skills, 0, folder.join(".agents/skills"), folder.join(".claude/skills"))
		commands = slices.Insert(commands, 0, folder.join(".agents/commands"), folder.join(".claude/commands"))
	}

	g.Notes = append([]tools.Note{environment(place, repository, time.Now())}, c.notes()...)
	g.loadCommands(commands)
	g.loadSkills(skills)
	g.Notices = c.notices
	if more := len(g.Notices) - mostNotices; more > 1 {
		g.Notices = append(g.Notices[:mostNotices], fmt.Sprintf("%d more files of instructions, skills or commands were cut or left out.", more))
	}
	return g
}

const mostNotices = 5
