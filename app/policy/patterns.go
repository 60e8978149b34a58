package policy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/policy/programs"
	"reins/app/policy/shell"
	"reins/backends/paths"
	"reins/thread"
)

const longestPattern = 16 << 10

// Normalize spells a rule that the user wrote as the policy matches it, and refuses one that could never match.
func Normalize(rule thread.Rule, home string) (_ thread.Rule, err error) {
	rule.Pattern = strings.TrimSpace(rule.Pattern)
	switch {
	case !slices.Contains([]Action{Allow, Ask, Deny}, rule.Action):
		return rule, thread.Invalidf("`%s` is not something that a rule can do.", rule.Action).WithRemedy("Use allow, ask or deny.")
	case rule.Pattern == "" || len(rule.Pattern) > longestPattern || strings.ContainsRune(rule.Pattern, 0):
		return rule, thread.Invalidf("The pattern is empty, or is not a short text.").WithRemedy("Name a command, path, host or tool.")
	case rule.Outside && (rule.Action != Allow || rule.Kind != thread.ToolShell):
		return rule, thread.Invalidf("Only a rule that allows a command can be for outside the sandbox.").WithRemedy("Ask and deny rules hold on both sides of it.")
	}
	switch rule.Kind {
	case thread.ToolShell:
		rule.Pattern, err = commandPattern(rule, home)
	case thread.ToolRead, thread.ToolEdit:
		rule.Pattern = pathPattern(rule, home)
	case thread.ToolWeb:
		rule.Pattern, err = hostPattern(rule.Pattern)
	case thread.ToolMCP:
		if !strings.ContainsAny(rule.Pattern, "/*") {
			err = thread.Invalidf("%s names no tool of a server.", code(rule.Pattern)).WithRemedy("Write `server/tool`, or `server/*` for all its tools.")
		}
	case thread.ToolOther:
	default:
		err = thread.Invalidf("`%s` is not a kind of rule.", rule.Kind).WithRemedy("Use shell, read, edit, web, mcp or other.")
	}
	return rule, err
}

func commandPattern(rule thread.Rule, home string) (string, error) {
	const example = "Write its first words, such as `git push *`."
	if shell.Patterns(rule.Pattern, home) == nil && rule.Action != Allow {
		return "", thread.Invalidf("%s is not a plain command.", code(rule.Pattern)).WithRemedy(example)
	} else if rule.Action != Allow {
		return rule.Pattern, nil
	}
	lead, open := strings.CutSuffix(rule.Pattern, wildcard)
	steps := shell.Parse(lead, os.DevNull, home)
	if len(steps) == 0 || slices.ContainsFunc(steps, func(step shell.Step) bool { return step.Unclear }) {
		return "", thread.Invalidf("What %s would do cannot be told from its text, so no rule can allow it.", code(rule.Pattern)).WithRemedy(example)
	}
	step := steps[0]
	simple := len(steps) == 1 && len(step.Args) > 0 && !step.Alters && !step.Fed
	switch {
	case open && (!simple || programs.Carries(step)):
		return "", thread.Invalidf("%s could run any other command.", code(rule.Pattern)).WithRemedy("Allow the exact command, with no star.")
	case open:
		return step.Text() + wildcard, nil
	case simple && !rule.Outside:
		return step.Text(), nil
	}
	return rule.Pattern, nil
}

// pathPattern follows an allow rule's links now, so that a later link cannot widen it.
func pathPattern(rule thread.Rule, home string) string {
	pattern := (&judge{Scope: Scope{Home: home}}).expandHome(rule.Pattern)
	if rule.Action != Allow || !filepath.IsAbs(pattern) {
		return pattern
	}
	if before, _, wild := strings.Cut(pattern, "*"); wild {
		fixed, _ := filepath.Split(before)
		return filepath.Join(paths.Real(fixed), pattern[len(fixed):])
	}
	return paths.Real(pattern)
}

var plainHost = thread.Pattern(`^(\*|(\*\.)?[\pL\d_-]+(\.[\pL\d_-]+)*|\[[\da-f:.]+\])(:\d+)?$`)

func hostPattern(pattern string) (string, error) {
	host := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(pattern), "https://"), "http://"), "/")
	if host != webSearch && !plainHost().MatchString(host) {
		return "", thread.Invalidf("%s is not a host.", code(pattern)).WithRemedy("Write `example.com`, `*.example.com`, `localhost:3000` or `web search`.")
	}
	return host, nil
}
