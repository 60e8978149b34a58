package guidance

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/paths"
	"reins/thread"
)

const longestSkillList = 8 << 10

type skill struct{ name, description, path string }

func (g *Guide) loadSkills(folders []source) {
	var skills []skill
	var used []string
	named := map[string]bool{}
	for _, folder := range folders {
		if !paths.IsDir(folder.path) {
			continue
		}
		entries, _ := os.ReadDir(folder.path) // What cannot be listed holds no skills.
		before := len(skills)
		readable := backends.SkillFolders(folder.path)
		for _, entry := range entries {
			file := folder.join(entry.Name()).join("SKILL.md")
			head, body, resolved := g.base.parse(file)
			name := commandName(cmp.Or(head.Name, entry.Name()))
			if body == "" || named[name] {
				continue
			}
			named[name] = true
			path := g.base.short(file.path)
			if head.ForUser {
				g.offer(name, head, prompt{body: body, skill: path})
			}
			if !head.NotForModel {
				skills = append(skills, skill{name, describe(head, body), path})
			}
			if filepath.Dir(resolved) != paths.Real(filepath.Dir(file.path)) {
				readable = append(readable, resolved)
			}
		}
		for _, path := range readable {
			// A project's link must not open what is outside the project.
			if path = paths.Real(path); !paths.Within(g.base.workspace, path) && (folder.project == "" || paths.Within(folder.project, path)) {
				g.Reference = append(g.Reference, path)
			}
		}
		if len(skills) > before {
			used = append(used, g.base.short(folder.path))
		}
	}
	if len(skills) > 0 {
		g.Notes = append(g.Notes, tools.Note{Label: "Skills", Text: "<skills>\nBefore a task that fits a skill, read its file and follow it. " +
			"Paths in it start from its folder.\n" + g.list(skills, used) + "</skills>"})
	}
}

// list shortens the descriptions until all skills fit, and only then leaves some out.
func (g *Guide) list(skills []skill, folders []string) string {
	var text strings.Builder
	var left int
	for _, most := range []int{1024, 400, 200, 100} {
		text.Reset()
		left = len(skills)
		for _, s := range skills {
			line := fmt.Sprintf("- %s (%s): %s\n", s.name, s.path, thread.Head(s.description, most))
			if text.Len()+len(line) > longestSkillList {
				break
			}
			text.WriteString(line)
			left--
		}
		if left == 0 {
			return text.String()
		}
	}
	g.base.notify("The model is told of %d of %d skills. It can search for the rest, and you can call them by name.", len(skills)-left, len(skills))
	return fmt.Sprintf("%s%d more: search the descriptions of the SKILL.md files in %s.\n", &text, left, strings.Join(folders, ", "))
}
