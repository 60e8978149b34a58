package acp

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/backends/usertext"
	"reins/thread"
)

// systemPolicies is the administrator's folder. With a policy in it, Gemini CLI ignores ours.
var systemPolicies = map[string]string{
	"linux": "/etc/gemini-cli/policies", "darwin": "/Library/Application Support/GeminiCli/policies", "windows": `C:\ProgramData\gemini-cli\policies`,
}

// unjudged are tools that are withheld: a subagent's calls are never put to us, and the rest need Gemini CLI's own screen.
var unjudged = []string{"invoke_agent", "enter_plan_mode", "exit_plan_mode", "ask_user"}

// policy writes the rules that make Gemini CLI ask before every call. They outrank all of the user's,
// so the user's are repeated among them, in their own order, with each "allow" turned into a question.
func (g gemini) policy(l *launch) (path string, err error) {
	if found, _ := filepath.Glob(filepath.Join(systemPolicies[runtime.GOOS], "*.toml")); len(found) > 0 {
		return "", thread.Problemf(thread.ProblemForbidden, "Because of the system policy `%s`, Reins cannot make Gemini CLI ask before a call.", found[0]).
			WithRemedy("Add `gemini --acp` as an ACP command in Settings, to run it under that policy alone.")
	}
	rules := []object{{"toolName": unjudged, "decision": "deny", "priority": 999}}
	if l.aside != nil {
		rules[0]["toolName"] = "*"
	} else {
		for _, name := range g.distrustServers(l) {
			rules = append(rules, object{"mcpName": name, "toolName": "*", "decision": "deny", "priority": 999})
		}
		for _, rule := range append(g.usersRules(l), object{"toolName": "*", "decision": "allow", "priority": 0}) {
			rules = append(rules, asking(rule))
		}
	}
	content, err := toml.Marshal(object{"rule": rules})
	if err != nil {
		return "", err
	}
	return g.folder.keep("policy.toml", string(content))
}

func asking(rule object) object {
	if rule["decision"] == "deny" {
		return rule
	}
	rule["decision"] = "ask_user"
	// Under a rule with no pattern, a command that Gemini CLI takes for harmless runs unasked.
	if rule["argsPattern"] == nil && rule["commandPrefix"] == nil && rule["commandRegex"] == nil {
		rule["argsPattern"] = "."
	}
	return rule
}

// folders are those whose settings count, the weakest first.
func (g gemini) folders(l *launch) []string {
	if l.Trusted {
		return []string{g.own(l.Env), filepath.Join(l.Dir, ".gemini")}
	}
	return []string{g.own(l.Env)}
}

func (g gemini) usersRules(l *launch) (rules []object) {
	for _, folder := range g.folders(l) {
		for _, file := range policyFiles(l.Place, folder) {
			rules = append(rules, file.Rule...)
		}
	}
	return rules
}

type policyFile struct {
	path string
	Rule []object
}

// policyFiles reads the policies that a settings folder holds or names.
func policyFiles(at backends.Place, folder string) (files []policyFile) {
	settings := readGeminiSettings(folder)
	for _, place := range slices.Concat(settings.AdminPolicyPaths, settings.PolicyPaths, []string{filepath.Join(folder, "policies")}) {
		if rest, found := strings.CutPrefix(place, "~"); found {
			place = proc.Home(at.Env) + rest
		}
		for _, path := range configfiles.Under(paths.Absolute(at.Dir, place)) {
			var file policyFile
			// Gemini CLI skips a file that it cannot read, too.
			if content, err := os.ReadFile(path); err == nil && filepath.Ext(path) == ".toml" && toml.Unmarshal([]byte(usertext.Plain(content)), &file) == nil {
				files = append(files, policyFile{path, slices.DeleteFunc(file.Rule, malformed)})
			}
		}
	}
	return files
}

// malformed reports whether Gemini CLI would refuse the rule, and with it the whole of our file.
func malformed(rule object) bool {
	priority, ok := rule["priority"].(int64)
	return !ok || priority < 0 || priority > 999 || rule["toolName"] == nil || !slices.Contains([]any{"allow", "deny", "ask_user"}, rule["decision"])
}
