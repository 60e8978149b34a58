package guidance

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"reins/backends/instructions"
	"reins/backends/paths"
	"reins/backends/usertext"
	"reins/thread"
)

// source is a file or folder of guidance.
type source struct {
	path string
	// project is the folder that it may not lead out of. It is empty for the user's own.
	project string
}

func (s source) join(name string) source { return source{filepath.Join(s.path, name), s.project} }

// markdown lists the Markdown files in and below a folder, by their names from there.
func (s source) markdown() (names []string) {
	visited := map[string]bool{}
	var walk func(prefix string)
	walk = func(prefix string) {
		folder := s.join(prefix).path
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return
		}
		resolved := paths.Real(folder)
		if visited[resolved] || s.project != "" && !paths.Within(s.project, resolved) || strings.Count(prefix, "/") > 4 {
			return
		}
		visited[resolved] = true
		entries, _ := os.ReadDir(folder) // What cannot be listed holds no guidance.
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case strings.HasSuffix(name, ".md"):
				names = append(names, prefix+name)
			case !entry.Type().IsRegular():
				walk(prefix + name + "/")
			}
		}
	}
	walk("")
	return names
}

// reader reads guidance, and keeps what the user should hear of it.
type reader struct {
	workspace, project, home string
	notices                  []string
}

// read returns no text for a file that is missing or refused.
func (r *reader) read(file source) (text, resolved string) {
	text, resolved = r.readWhole(file)
	return strings.TrimSpace(text), resolved
}

func (r *reader) readWhole(file source) (text, resolved string) {
	text, resolved, err := instructions.Read(file.project, file.path)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			r.notify("`%s` was left out: %v.", r.short(file.path), err)
		}
		return "", ""
	}
	return text, resolved
}

func (r *reader) notify(format string, values ...any) {
	r.notices = append(r.notices, fmt.Sprintf(format, values...))
}

// short is a path as the file tools take it.
func (r *reader) short(path string) string {
	if rest, inside := paths.Below(r.workspace, path); inside {
		return filepath.ToSlash(rest)
	}
	if rest, inside := paths.Below(r.home, path); inside {
		return "~/" + filepath.ToSlash(rest)
	}
	return path
}

// header is the front matter of a skill, a command or a rule.
type header struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	Hint        string `yaml:"argument-hint"`
	NotForModel bool   `yaml:"disable-model-invocation"`
	ForUser     bool   `yaml:"user-invocable"`
	// Paths is a pattern, several joined by commas, or a list.
	Paths any `yaml:"paths"`
}

var (
	frontMatter = thread.Pattern(`(?s)\A---[ \t]*\n(|.*?\n)---[ \t]*(?:\n|\z)`)
	// prose finds the values that people write with no thought of YAML, such as "[file] [line]" or "Use when: ...".
	prose = thread.Pattern(`(?m)^(description|argument-hint):[ \t]+([^"'|>\s].*)$|^(paths):[ \t]+([*{].*)$`)
)

// parse returns no body for a file that is missing, refused or malformed.
func (r *reader) parse(file source) (head header, body, resolved string) {
	whole, resolved := r.readWhole(file)
	body, head.ForUser = strings.TrimSpace(whole), true
	if match := frontMatter().FindStringSubmatch(body); match != nil {
		if err := head.read(match[1]); err != nil {
			line := usertext.Line(whole, strings.Index(whole, "---")) + badLine(match[1])
			r.notify("`%s` was left out: its front matter is not valid at line %d (%s).", r.short(file.path), line, oneLine(yamlsLine().ReplaceAllString(err.Error(), "")))
			return head, "", ""
		}
		body = strings.TrimSpace(body[len(match[0]):])
	}
	return head, body, resolved
}

func (h *header) read(text string) error {
	return yaml.Unmarshal([]byte(prose().ReplaceAllString(text, "$1$3: >-\n $2$4")), h)
}

var yamlsLine = thread.Pattern(`^yaml: (unmarshal errors:)?|line \d+: `)

// badLine finds the line with which front matter stops being valid. YAML's own number counts the lines that read adds.
func badLine(text string) int {
	lines := strings.SplitAfter(text, "\n")
	return 1 + sort.Search(len(lines)-1, func(last int) bool { return new(header).read(strings.Join(lines[:last+1], "")) != nil })
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
