package guidance

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends/native/tools"
	"reins/backends/paths"
	"reins/thread"
)

const (
	longestFile = 32 << 10
	longestAll  = 64 << 10
	mostImports = 5
)

// collection gathers instructions, from the most general to the most specific.
type collection struct {
	reader
	files []instruction
	// sent holds each text that is in files, or that the model has already.
	sent  map[string]bool
	rules []rule
}

type instruction struct{ name, text string }

// dependencies hold other people's instructions.
var dependencies = []string{"node_modules", "vendor", "site-packages", ".git"}

// Nested returns the instructions of the folders between the workspace and the paths that a call has touched,
// and the rules that name those paths. It may be called concurrently.
func (g *Guide) Nested(touched []string) []tools.Note {
	c := collection{reader: g.base.reader, sent: maps.Clone(g.base.sent), rules: slices.Clone(g.base.rules)}
	c.notices = nil
	visited := map[string]bool{c.workspace: true}
	for _, path := range touched {
		path = paths.Real(paths.Join(c.workspace, path))
		for _, folder := range c.foldersDownTo(path, c.workspace) {
			if visited[folder.path] {
				continue
			}
			if slices.Contains(dependencies, filepath.Base(folder.path)) {
				break
			}
			visited[folder.path] = true
			c.addFolder(folder)
		}
		c.applyRules(path)
	}
	return c.notes()
}

// foldersDownTo lists the path and what is above it, from top on. It is empty for a path outside top.
func (r *reader) foldersDownTo(path, top string) (folders []source) {
	for paths.Within(top, path) {
		folders = slices.Insert(folders, 0, source{path, r.project})
		if path == filepath.Dir(path) {
			break
		}
		path = filepath.Dir(path)
	}
	return folders
}

func (c *collection) addFolder(folder source) {
	c.addAgents(folder)
	for _, name := range []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"} {
		c.add(folder.join(name))
	}
	c.addRules(folder.join(".claude/rules"), folder.path)
}

func (c *collection) addAgents(folder source) {
	if !c.add(folder.join("AGENTS.override.md")) {
		c.add(folder.join("AGENTS.md"))
		return
	}
	// What is overridden must not come back through a CLAUDE.md that links to it or imports it.
	text, _ := c.read(folder.join("AGENTS.md"))
	c.sent[text] = true
}

// add reports whether the file says anything.
func (c *collection) add(file source) bool {
	text, resolved := c.read(file)
	c.include(source{resolved, file.project}, text, mostImports)
	return text != ""
}

var (
	code     = thread.Pattern("(?s)```.*?```|~~~.*?~~~|`[^`\n]*`")
	imported = thread.Pattern(`(?:^|[\s\pZ(])@((?:\\ |[^\s\pZ])+)`)
)

// include adds a file's text and then, up to that depth, the files that it names with @.
func (c *collection) include(file source, text string, depth int) {
	if text == "" || c.sent[text] {
		return
	}
	c.sent[text] = true
	if !strings.HasPrefix(text, "@") || strings.ContainsAny(text, " \n") {
		c.files = append(c.files, instruction{c.short(file.path), text})
	}
	if depth == 0 || !strings.Contains(text, "@") {
		return
	}
	for _, match := range imported().FindAllStringSubmatch(code().ReplaceAllString(text, " "), -1) {
		path := strings.ReplaceAll(strings.TrimRight(match[1], ".,;:!?)"), `\ `, " ")
		if rest, found := strings.CutPrefix(path, "~/"); found {
			path = filepath.Join(c.home, rest)
		}
		// On Windows, a look at a network path would already sign in to its host.
		if !strings.HasPrefix(filepath.ToSlash(path), "//") {
			text, resolved := c.read(source{filepath.Clean(paths.Join(filepath.Dir(file.path), path)), file.project})
			c.include(source{resolved, file.project}, text, depth-1)
		}
	}
}

// notes gives the room to the most specific files first.
func (c *collection) notes() (notes []tools.Note) {
	room := longestAll
	for _, file := range slices.Backward(c.files) {
		text := file.text
		if room <= 0 {
			c.notify("`%s` was left out: the instructions together are over %d KB.", file.name, longestAll>>10)
			continue
		}
		if most := min(room, longestFile); len(text) > most {
			c.notify("`%s` was cut: a file of instructions may have %d KB, and all together %d KB.", file.name, longestFile>>10, longestAll>>10)
			text = thread.Head(text, most) + "\n[Cut here. Read the file for the rest.]"
		}
		text = fmt.Sprintf("<instructions file=%q>\n%s\n</instructions>", file.name, text)
		notes, room = append(notes, tools.Note{Label: "Instructions: " + file.name, Text: text}), room-len(text)
	}
	slices.Reverse(notes)
	return notes
}
