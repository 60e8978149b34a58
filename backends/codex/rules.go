package codex

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/thread"
)

// OwnRules implements backends.Permissions.
func (b backend) OwnRules(place backends.Place) (rules []backends.OwnRule) {
	folders := []string{b.configDir(place.Env)}
	if place.Dir != "" {
		folders = append(folders, filepath.Join(place.Dir, ".codex"))
	}
	for i, folder := range folders {
		for _, file := range configfiles.Under(filepath.Join(folder, "rules")) {
			if filepath.Ext(file) != ".rules" {
				continue
			}
			text, err := configfiles.Text(file)
			calls, parseErr := starlarkCalls(text)
			if err = errors.Join(err, parseErr); err != nil {
				rules = append(rules, backends.UnreadRules(file, i > 0, err))
			}
			for _, call := range calls {
				rules = append(rules, call.rules(backends.OwnRule{File: file, InProject: i > 0})...)
			}
		}
	}
	return rules
}

// ruleCall is a call in a rules file. Each word of Pattern is a string or a list of alternatives.
type ruleCall struct {
	Function, Decision string
	Pattern            []any
}

var (
	starlarkToken = thread.Pattern(`"(?:[^"\\\n]|\\.)*"|'[^'\\\n]*'|#.*|\w+|\S`)
	errComputed   = errors.New("it holds more than calls with literal arguments")
)

// starlarkCalls reads a file of calls with literal keyword arguments, by spelling it as JSON.
func starlarkCalls(text string) (calls []ruleCall, err error) {
	var out []string
	for _, token := range starlarkToken().FindAllString(text, -1) {
		last := len(out) - 1
		switch {
		case token[0] == '#':
			continue
		case token == "(" && last >= 0:
			out[last], token = `{"function":`+out[last], ","
		case token == "=":
			token = ":"
		case token == ")" || token == "]":
			if last >= 0 && out[last] == "," {
				out = out[:last]
			}
			token = strings.Replace(token, ")", "},", 1)
		case token[0] == '\'':
			token = `"` + strings.ReplaceAll(strings.Trim(token, "'"), `"`, `\"`) + `"`
		case token[0] != '"' && token != "[" && token != ",":
			token = `"\u0000` + token + `"` // A name, which only a function or a keyword may be.
		}
		out = append(out, token)
	}
	spelled := starlarkName().ReplaceAllString(strings.TrimSuffix(strings.Join(out, ""), ","), `$1"$2$3"$4`)
	if strings.Contains(spelled, `\u0000`) || json.Unmarshal([]byte("["+spelled+"]"), &calls) != nil {
		return nil, errComputed
	}
	return calls, nil
}

var starlarkName = thread.Pattern(`("function":)"\\u0000(\w+)"|"\\u0000(\w+)"(:)`)

// maxAlternatives bounds the rules that one pattern unfolds into.
const maxAlternatives = 200

func (c ruleCall) rules(rule backends.OwnRule) (rules []backends.OwnRule) {
	if rule.Action = thread.RulingDeny; c.Decision == "" || c.Decision == "allow" {
		rule.Action = thread.RulingAllow
	}
	prefixes := []string{""}
	for _, word := range c.Pattern {
		choices, isList := word.([]any)
		if !isList {
			choices = []any{word}
		}
		var longer []string
		for _, prefix := range prefixes {
			for _, choice := range choices {
				text, _ := choice.(string)
				quoted, _ := syntax.Quote(text, syntax.LangBash) // It fails only on a NUL, which has been refused.
				longer = append(longer, prefix+quoted+" ")
			}
		}
		if prefixes = longer; len(prefixes) > maxAlternatives {
			break
		}
	}
	if c.Function != "prefix_rule" || len(c.Pattern) == 0 || len(prefixes) > maxAlternatives {
		if rule.Text, rule.Why = c.Function+"(…)", backends.OddPattern; c.Function != "prefix_rule" {
			rule.Kind = thread.ToolWeb
		}
		return []backends.OwnRule{rule}
	}
	for _, prefix := range prefixes {
		rule.Text = strings.TrimSpace(prefix)
		rules = append(rules, rule.WithCommand(prefix+"*"))
	}
	return rules
}
