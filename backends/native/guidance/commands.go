package guidance

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"reins/backends"
	"reins/thread"
)

// prompt is what a command stands for.
type prompt struct {
	body string
	// skill is the file's path, if it is one.
	skill string
}

func (g *Guide) loadCommands(folders []source) {
	for _, folder := range folders {
		for _, name := range folder.markdown() {
			if head, body, _ := g.base.parse(folder.join(name)); body != "" {
				g.offer(commandName(strings.TrimSuffix(name, ".md")), head, prompt{body: body})
			}
		}
	}
}

// offer adds a command unless its name is taken.
func (g *Guide) offer(name string, head header, p prompt) {
	if _, taken := g.prompts[name]; !taken {
		g.prompts[name] = p
		g.Commands = append(g.Commands, backends.Command{Name: name, Description: thread.Head(describe(head, p.body), 200), Hint: thread.Head(oneLine(head.Hint), 100)})
	}
}

// commandName is one word, in which a subfolder is set off by a colon.
func commandName(name string) string {
	return thread.Head(strings.Join(strings.Fields(strings.ReplaceAll(name, "/", ":")), "-"), 100)
}

func describe(head header, body string) string {
	first, _, _ := strings.Cut(body, "\n")
	return oneLine(cmp.Or(head.Description, strings.TrimLeft(first, "# ")))
}

var (
	placeholder = thread.Pattern(`\$ARGUMENTS\b|\$[1-9](?:[.,]?\d)*`)
	argument    = thread.Pattern(`"([^"]*)"|'([^']*)'|(\S+)`)
)

// Expand returns the prompt that a text starting with a command's name stands for, and any other text as it is.
func (g *Guide) Expand(text string) string {
	name, all := strings.TrimSpace(text), ""
	if end := strings.IndexFunc(name, unicode.IsSpace); end >= 0 {
		name, all = name[:end], strings.TrimSpace(name[end:])
	}
	name, slashed := strings.CutPrefix(name, "/")
	p, found := g.prompts[name]
	if !slashed || !found {
		return text
	}
	words := argument().FindAllStringSubmatch(all, -1)
	used := 0
	expanded := placeholder().ReplaceAllStringFunc(p.body, func(match string) string {
		switch n := int(match[1] - '0'); {
		case match == "$ARGUMENTS":
			used = len(words)
			return all
		case len(match) > 2: // A price.
			return match
		case n <= len(words):
			used = max(used, n)
			return strings.Join(words[n-1][1:], "")
		case p.skill != "": // A skill's scripts have arguments of their own.
			return match
		}
		return ""
	})
	if p.skill != "" {
		expanded = fmt.Sprintf("Follow this skill, from %s. Paths in it start from its folder.\n\n%s", p.skill, expanded)
	}
	if used < len(words) {
		expanded += "\n\nArguments: " + all
	}
	return expanded
}
