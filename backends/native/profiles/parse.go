package profiles

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"reins/backends/native/shelf"
	"reins/thread"
)

// fault is what is wrong at a line of a file.
type fault struct {
	line  int
	cause string
}

// parse always returns a profile: a bad one has a Problem, and nothing but its file.
func parse(file shelf.File) *Profile {
	p := &Profile{File: file}
	if bad := p.read(); bad != nil {
		p.Header, p.Problem = Header{}, thread.Invalidf("`%s`, line %d: %s.", cmp.Or(p.Path, p.Name+".md"), bad.line, bad.cause).
			WithRemedy("Correct or delete it in Settings, under Profiles.")
	}
	return p
}

func (p *Profile) read() *fault {
	lines := strings.Split(p.Text, "\n")
	opened := 0
	for i, line := range lines {
		switch line = strings.TrimRight(line, " \t"); {
		case line == "---" && opened == 0:
			opened = i + 1
		case line == "---":
			p.prompt = strings.TrimSpace(strings.Join(lines[i+1:], "\n"))
			// The lines above stay, so that YAML counts as the file does.
			return p.Header.read(strings.Repeat("\n", opened) + strings.Join(lines[opened:i], "\n"))
		case line != "" && opened == 0:
			p.prompt = strings.TrimSpace(p.Text)
			return nil
		}
	}
	if opened > 0 {
		return &fault{opened, "this `---` is never closed by another"}
	}
	return nil
}

func (h *Header) read(text string) *fault {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return syntaxFault(text, err)
	} else if len(document.Content) == 0 {
		return nil
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return &fault{root.Line, "the front matter takes lines of `key: value`"}
	}
	seen := map[string]bool{}
	for i := 0; i < len(root.Content); i += 2 {
		key := root.Content[i]
		if seen[key.Value] {
			return &fault{key.Line, fmt.Sprintf("`%s` is given twice", key.Value)}
		}
		seen[key.Value] = true
		if err := h.set(key.Value, root.Content[i+1]); err != nil {
			return &fault{key.Line, err.Error()}
		}
	}
	return nil
}

func (h *Header) set(key string, value *yaml.Node) error {
	decode := func(into any, shape string) error {
		if value.Decode(into) != nil {
			return fmt.Errorf("`%s` takes %s", key, shape)
		}
		return nil
	}
	switch key {
	case "description":
		return decode(&h.Description, "a text")
	case "models":
		return cmp.Or(decode(&h.Models, "a list, such as `[\"qwen*\"]`"), h.Models.check())
	case "local":
		return decode(&h.Local, "`true` or `false`")
	case "cheaper":
		return decode(&h.Cheaper, "the name of one model")
	case "descriptions":
		return decode(&h.Descriptions, "indented lines of `tool: text`, one for each tool")
	case "tools":
		err := cmp.Or(decode(&h.Tools, "a list, such as `[read, bash]`"), h.Tools.check())
		if err == nil && h.Tools != nil && (len(h.Tools) == 0 || strings.HasPrefix(h.Tools[0], "-")) {
			return errors.New("`tools` must begin with a tool to offer, or with `\"*\"` for all")
		}
		return err
	}
	return fmt.Errorf("there is no key `%s`; the keys are description, models, local, cheaper, tools and descriptions", key)
}

func (ps Patterns) check() error {
	for _, pattern := range ps {
		if !wellFormed(pattern) {
			return fmt.Errorf("`%s` is not a pattern; use names, `*`, `?` and `[a-z]`, and a leading `-` to take away", pattern)
		}
	}
	return nil
}

// syntaxFault blames the first line of the last run of lines that does not parse: YAML's own number is at times missing, or one short.
func syntaxFault(text string, err error) *fault {
	lines := strings.Split(text, "\n")
	good := len(lines) - 1
	for good > 0 && yaml.Unmarshal([]byte(strings.Join(lines[:good], "\n")), new(yaml.Node)) != nil {
		good--
	}
	cause := regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(err.Error(), "")
	if strings.Contains(lines[good], "*") {
		cause += "; a pattern that begins with `*` needs quotes, as in " + strconv.Quote("*")
	}
	return &fault{good + 1, cause}
}
