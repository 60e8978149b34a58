package acp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/usertext"
	"reins/thread"
)

// readSettings returns a file of JSON with comments as plain JSON.
func readSettings(file string) (string, error) {
	text, err := configfiles.Text(file)
	if text = string(jsonc.ToJSON([]byte(text))); strings.TrimSpace(text) == "" {
		text = "{}"
	}
	return text, cmp.Or(err, usertext.CheckJSON(text))
}

var openCodeKinds = map[string]thread.ToolKind{"bash": thread.ToolShell, "*": ""}

// OwnRules implements backends.Permissions. To OpenCode, the last rule that matches decides.
func (o openCode) OwnRules(place backends.Place) (rules []backends.OwnRule) {
	read := func(folder string, inProject bool, names ...string) {
		for _, name := range names {
			file := filepath.Join(folder, name)
			text, err := readSettings(file)
			if err != nil {
				rules = append(rules, backends.UnreadRules(file, inProject, err))
				continue
			}
			eachEntry(gjson.Get(text, "permission"), func(tool string, value gjson.Result) {
				eachEntry(value, func(pattern string, action gjson.Result) {
					rule := backends.OwnRule{File: file, Text: tool + ": " + pattern, InProject: inProject, Action: thread.Ruling(action.String()), Rank: len(rules)}
					if kind, known := openCodeKinds[tool]; kind == thread.ToolShell {
						rule = rule.WithCommand(pattern)
					} else if rule.Why = backends.OddPattern; !known {
						rule.Kind = thread.ToolOther
					}
					if pattern == "*" {
						rule.Why = backends.WholeTool
					}
					rules = append(rules, rule)
				})
			})
		}
	}
	read(openCodeConfigs(place.Env), false, "config.json", "opencode.json", "opencode.jsonc")
	if o.install.ConfigDir != "" {
		read(o.install.ConfigDir, false, "opencode.json", "opencode.jsonc")
	}
	if place.Dir != "" {
		read(place.Dir, true, openCodeSettings...)
	}
	return rules
}

// eachEntry visits an object in order. A lone value stands for all.
func eachEntry(node gjson.Result, visit func(key string, value gjson.Result)) {
	node.ForEach(func(key, value gjson.Result) bool {
		visit(cmp.Or(key.Str, "*"), value)
		return true
	})
}

const geminiShell = "run_shell_command"

// OwnRules implements backends.Permissions.
func (g gemini) OwnRules(place backends.Place) (rules []backends.OwnRule) {
	place.Trusted = place.Dir != ""
	for i, folder := range g.folders(&launch{Options: backends.Options{Place: place}}) {
		file := filepath.Join(folder, "settings.json")
		text, err := readSettings(file)
		if err != nil {
			rules = append(rules, backends.UnreadRules(file, i > 0, err))
			continue
		}
		tools := decodeSettings[geminiSettings](text).Tools
		for k, entry := range append(tools.Allowed, tools.Exclude...) {
			rule := backends.OwnRule{File: file, Text: entry, InProject: i > 0, Action: thread.RulingAllow}
			if k >= len(tools.Allowed) {
				rule.Action, rule.Rank = thread.RulingDeny, 1000
			}
			tool, prefix, _ := strings.Cut(strings.TrimSuffix(entry, ")"), "(")
			rules = append(rules, geminiRule(rule, strings.Replace(tool, "ShellTool", geminiShell, 1), prefix, ""))
		}
		for _, policy := range policyFiles(place, folder) {
			for _, entry := range policy.Rule {
				rules = append(rules, geminiPolicyRules(backends.OwnRule{File: policy.path, InProject: i > 0}, entry)...)
			}
		}
	}
	return rules
}

func geminiPolicyRules(rule backends.OwnRule, entry object) (rules []backends.OwnRule) {
	priority, _ := entry["priority"].(int64)
	server, _ := entry["mcpName"].(string)
	if rule.Action, rule.Rank = thread.RulingDeny, int(priority); entry["decision"] == "allow" {
		rule.Action = thread.RulingAllow
	}
	for _, tool := range oneOrMany(entry["toolName"]) {
		for _, prefix := range oneOrMany(entry["commandPrefix"]) {
			rule.Text = strings.Join(strings.Fields(server+" "+tool+" "+prefix), " ")
			made := geminiRule(rule, tool, prefix, server)
			for _, condition := range []string{"argsPattern", "commandRegex", "modes", "subagent", "toolAnnotations", "interactive"} {
				if entry[condition] != nil {
					made.Why = "It depends on `" + condition + "`, which Reins' rules lack."
				}
			}
			rules = append(rules, made)
		}
	}
	return rules
}

func oneOrMany(value any) (texts []string) {
	list, many := value.([]any)
	if !many {
		list = []any{cmp.Or[any](value, "")}
	}
	for _, entry := range list {
		texts = append(texts, fmt.Sprint(entry))
	}
	return texts
}

func geminiRule(rule backends.OwnRule, tool, prefix, server string) backends.OwnRule {
	switch {
	case server != "":
		rule.Kind, rule.Pattern = thread.ToolMCP, server+"/"+tool
	case tool == geminiShell:
		return rule.WithCommand(strings.TrimSpace(strings.TrimSpace(prefix) + " *"))
	case tool == "*":
		rule.Why = backends.WholeTool
	case strings.HasPrefix(tool, "mcp_"):
		rule.Kind, rule.Why = thread.ToolMCP, backends.OddPattern
	default:
		rule.Kind, rule.Why = thread.ToolOther, backends.WholeTool
	}
	return rule
}
