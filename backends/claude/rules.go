package claude

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/usertext"
	"reins/thread"
)

// OwnRules implements backends.Permissions.
func (b backend) OwnRules(place backends.Place) (rules []backends.OwnRule) {
	files := []string{filepath.Join(configDir(b.environment(place.Env)), "settings.json")}
	if place.Dir != "" {
		files = append(files, filepath.Join(place.Dir, ".claude", "settings.json"), filepath.Join(place.Dir, ".claude", "settings.local.json"))
	}
	for i, file := range files {
		var settings struct {
			Permissions struct{ Allow, Ask, Deny []string }
		}
		text, err := configfiles.Text(file)
		if strings.TrimSpace(text) == "" {
			text = "{}"
		}
		if err = cmp.Or(err, usertext.CheckJSON(text), json.Unmarshal([]byte(text), &settings)); err != nil {
			rules = append(rules, backends.UnreadRules(file, i > 0, err))
			continue
		}
		add := func(action thread.Ruling, texts []string) {
			for _, text := range texts {
				rules = append(rules, ownRule(backends.OwnRule{File: file, Text: text, InProject: i > 0, Action: action}))
			}
		}
		add(thread.RulingAllow, settings.Permissions.Allow)
		add(thread.RulingAsk, settings.Permissions.Ask)
		add(thread.RulingDeny, settings.Permissions.Deny)
	}
	return rules
}

// ownRule reads Tool or Tool(specifier).
func ownRule(rule backends.OwnRule) backends.OwnRule {
	tool, specifier, _ := strings.Cut(strings.TrimSpace(rule.Text), "(")
	specifier = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(strings.TrimSuffix(specifier, ")"))
	switch server, isMCP := strings.CutPrefix(tool, "mcp__"); {
	case tool == "Bash":
		if prefix, open := strings.CutSuffix(specifier, ":*"); open {
			specifier = prefix + " *"
		}
		return rule.WithCommand(specifier)
	case tool == "Read":
		return withPath(rule, thread.ToolRead, specifier)
	case tool == "Edit" || tool == "Write":
		if rule = withPath(rule, thread.ToolEdit, specifier); tool == "Write" {
			rule.Why = cmp.Or(rule.Why, backends.OddPattern)
		}
	case tool == "WebSearch":
		rule.Kind, rule.Pattern = thread.ToolWeb, "web search"
	case tool == "WebFetch":
		if rule.Kind, rule.Pattern = thread.ToolWeb, strings.TrimPrefix(specifier, "domain:"); specifier == "" || rule.Pattern == "*" {
			rule.Why = backends.WholeTool
		}
	case isMCP:
		server, name, _ := strings.Cut(server, "__")
		if rule.Kind, rule.Pattern = thread.ToolMCP, server+"/"+cmp.Or(name, "*"); specifier != "" || strings.Contains(server, "*") {
			rule.Why = backends.OddPattern
		}
	case tool == skillTool && specifier != "" && !strings.ContainsAny(specifier, "* "):
		rule.Kind, rule.Pattern = thread.ToolOther, skillTool+"/"+specifier
	case tool != "*":
		rule.Kind, rule.Pattern, rule.Why = thread.ToolOther, tool+"*", backends.OddPattern
	default:
		rule.Why = backends.WholeTool
	}
	return rule
}

// withPath reads a gitignore pattern, in which "//" is the root and "/" the place of the settings.
func withPath(rule backends.OwnRule, kind thread.ToolKind, specifier string) backends.OwnRule {
	path := strings.TrimSuffix(specifier, "/**")
	switch rule.Kind = kind; {
	case path == "" || path == "**":
		rule.Why = backends.WholeTool
		return rule
	case strings.HasPrefix(path, "//"):
		path = path[1:]
	case strings.HasPrefix(path, "~/"):
	case strings.HasPrefix(path, "/") && !rule.InProject:
		rule.Why = backends.OddPattern
		return rule
	case !strings.Contains(specifier, "/") && rule.Action != thread.RulingAllow:
		path = "**/" + path
	case !strings.HasPrefix(path, "*"):
		path = "./" + strings.TrimPrefix(strings.TrimPrefix(path, "./"), "/")
	}
	if rule.Pattern = path; strings.ContainsAny(path, `*?[\!`) {
		rule.Why = backends.OddPattern
	}
	return rule
}
