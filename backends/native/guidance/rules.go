package guidance

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"reins/backends/paths"
	"reins/thread"
)

// rule is a file of instructions that waits until a matching path is touched.
type rule struct {
	file source
	text string
	// patterns start from base.
	base     string
	patterns []string
}

// listed is one pattern among several, which may have commas in braces.
var listed = thread.Pattern(`(?:[^,{\s]|\{[^}]*\})+`)

func (c *collection) addRules(folder source, base string) {
	for _, name := range folder.markdown() {
		head, body, resolved := c.parse(folder.join(name))
		r := rule{file: source{resolved, folder.project}, text: body, base: base}
		switch value := head.Paths.(type) {
		case string:
			r.patterns = listed().FindAllString(value, -1)
		case []any:
			for _, entry := range value {
				r.patterns = append(r.patterns, fmt.Sprint(entry))
			}
		}
		if len(r.patterns) == 0 {
			c.include(r.file, body, mostImports)
		} else {
			c.rules = append(c.rules, r)
		}
	}
}

func (c *collection) applyRules(path string) {
	for _, r := range c.rules {
		rest, inside := paths.Below(r.base, path)
		if inside && slices.ContainsFunc(r.patterns, func(glob string) bool { return doublestar.MatchUnvalidated(glob, filepath.ToSlash(rest)) }) {
			c.include(r.file, r.text, mostImports)
		}
	}
}
