package redact

import (
	"context"
	_ "embed"
	"strings"
	"sync"

	"github.com/betterleaks/betterleaks/config"
	"github.com/betterleaks/betterleaks/detect"
	"github.com/betterleaks/betterleaks/report"

	"reins/thread"
)

// longestPiece is the length past which a line, such as minified code, is scanned in parts.
const longestPiece = 512

//go:embed rules.toml
var rules string

// detector reads no file and no variable, and never checks a finding with its issuer.
var detector = sync.OnceValue(func() *detect.Detector {
	settings, err := config.ParseTOMLString(rules, "")
	if err != nil {
		panic(err) // The rules are part of the program.
	}
	for id, rule := range settings.Rules {
		// A secret counts also without the account's name beside it, which only a check would need.
		rule.Components, rule.ValidateExpr = nil, ""
		settings.Rules[id] = rule
	}
	d := detect.NewDetectorContext(context.Background(), settings, detect.ValidationOptions{})
	d.IgnoreGitleaksAllow = true
	return d
})

// detected scans each line alone. So a line reads the same in a file and in a search's result,
// and a rule's slow pattern runs only on the lines that hold one of its keywords.
func detected(text string) (spans []span) {
	for at := 0; at < len(text); {
		piece := firstPiece(text[at:])
		for _, finding := range detector().DetectString(piece) {
			if finding.Secret == "" || harmless(finding) {
				continue
			}
			secret := strings.TrimRight(finding.Secret, "\r")
			from := max(0, finding.StartColumn-1)
			start := at + from + strings.LastIndex(finding.Match, secret)
			spans = append(spans, span{start, start + len(secret), kindOf(finding.RuleID)})
		}
		at += len(piece)
	}
	return spans
}

func firstPiece(text string) string {
	for i := range len(text) {
		if text[i] == '\n' || i > longestPiece && (text[i] == ',' || text[i] == ';') {
			return text[:i+1]
		}
	}
	return text
}

func kindOf(rule string) string {
	name, _, _ := strings.Cut(strings.ToLower(rule), ".")
	return strings.ReplaceAll(strings.TrimPrefix(name, "generic-"), "_", "-")
}

var (
	// checksum is what stands before one.
	checksum = thread.Pattern(`(?i)(?:\bh1|sha\d+|hash|checksum|digest)\W+$`)
	member   = thread.Pattern(`^[a-z]\w{0,15}\.[A-Za-z_]\w{0,23}$`)
	// wording is a label, a message, a name, a format, or what is joined between two strings.
	wording = thread.Pattern(`\s|^%[sv]|^\+.*\+$|^[\pL\pM]+[:.]?$|^\D*(?i:passw|pwd)\D*$`)
	// code is an expression or a type.
	code = thread.Pattern(`^[^\d!@#%^]*$|[(\[{<]|^[&*]|^[\w$]+(?:[.?!:]+[A-Za-z_]\w*)+\W*$|^(?i:u?int|u|i|float|utf|base)(?:8|16|32|64)|^[a-z_]+\d\W*$|^[\d.]{1,5}\W*$`)
)

// harmless sorts out what the general rules take in source code and lock files, which they expect to know by name.
func harmless(finding report.Finding) bool {
	before := finding.Match[:max(0, strings.LastIndex(finding.Match, finding.Secret))]
	quoted := strings.TrimRight(before, "\"'`") != before
	switch finding.RuleID {
	case "generic-api-key":
		return checksum().MatchString(before) || !quoted && member().MatchString(finding.Secret)
	case "generic-password":
		return wording().MatchString(finding.Secret) || !quoted && code().MatchString(finding.Secret)
	}
	return false
}
