package goals

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"reins/thread"
)

const (
	defaultRounds = 20
	mostRounds    = 1000
	longestTerms  = 16 << 10
	usage         = "Write `/goal [--check \"COMMAND\"] [--judge] [--rounds N] WHAT TO REACH`, or `/goal pause`, `resume` or `clear`."
)

// Verb is what is done to the goal that a thread has.
type Verb string

const (
	Pause  Verb = "pause"
	Resume Verb = "resume"
	Clear  Verb = "clear"
)

// Command is a message that begins with /goal. It has a verb or terms.
type Command struct {
	Verb  Verb
	Terms thread.GoalTerms
}

// option matches one, with its value in any quotes that a keyboard makes.
var option = thread.Pattern(`(?:^|\s)--(?:(judge)|(check|rounds)(?:=|\s+)(?:"((?:\\.|[^"\\])*)"|'([^']*)'|` + "`([^`]*)`" + `|“([^”]*)”|([^\s"'“` + "`" + `-]\S*)))(?:\s|$)`)

// Parse returns nil for a message that is not the command. Options go before or after the text, not within it.
func Parse(message string) (*Command, error) {
	text, found := strings.CutPrefix(strings.TrimSpace(message), "/goal")
	if !found || text != "" && text == strings.TrimLeftFunc(text, unicode.IsSpace) {
		return nil, nil
	}
	text = strings.TrimSpace(text)
	if verb := Verb(strings.ToLower(text)); verb == Pause || verb == Resume || verb == Clear {
		return &Command{Verb: verb}, nil
	}
	var terms thread.GoalTerms
	for {
		at := outerOption(text)
		if at == nil {
			break
		}
		match := option().FindStringSubmatch(text[at[0]:at[1]])
		text = strings.TrimSpace(text[:at[0]] + text[at[1]:])
		value := strings.ReplaceAll(match[3], `\"`, `"`) + strings.Join(match[4:], "")
		switch rounds, _ := strconv.Atoi(value); match[1] + match[2] {
		case "judge":
			terms.Judge = true
		case "rounds":
			terms.Rounds = cmp.Or(rounds, -1)
		case "check":
			if terms.Check != "" || strings.TrimSpace(value) == "" {
				return nil, thread.Invalidf("A goal takes one check, which is not empty.").WithRemedy("Join commands with `&&`.")
			}
			terms.Check = value
		}
	}
	// Else `--check make test` would quietly run `make`, or no check at all.
	if unquoted := strings.Contains(message, "--check "+terms.Check+" ") && !strings.HasSuffix(strings.TrimSpace(message), terms.Check) && !strings.Contains(message, "--check "+terms.Check+" --"); unquoted ||
		strings.HasPrefix(text, "--") || terms.Check == "" && strings.Contains(text, " --check") && !strings.Contains(text, "`") {
		return nil, thread.Invalidf("The goal's options cannot be read. A check goes in quotes, before or after the text.").WithRemedy(usage)
	}
	terms.Text = text
	terms, err := complete(terms)
	return &Command{Terms: terms}, err
}

// outerOption returns the place of an option at either end of the text.
func outerOption(text string) []int {
	for from := 0; ; {
		at := option().FindStringIndex(text[from:])
		if at == nil {
			return nil
		}
		if at[0]+from == 0 || at[1]+from == len(text) {
			return []int{at[0] + from, at[1] + from}
		}
		from += at[1] - 1
	}
}

// complete fills in the defaults, and refuses terms that cannot be worked to.
func complete(terms thread.GoalTerms) (thread.GoalTerms, error) {
	terms.Text, terms.Check = strings.TrimSpace(terms.Text), strings.TrimSpace(terms.Check)
	terms.Judge, terms.Rounds = terms.Judge || terms.Check == "", cmp.Or(terms.Rounds, defaultRounds)
	if terms.Text == "" && terms.Check != "" {
		terms.Text = "Make the check pass."
	}
	switch {
	case terms.Text == "":
		return terms, thread.Invalidf("The goal is empty.").WithRemedy(usage)
	case len(terms.Text)+len(terms.Check) > longestTerms:
		return terms, thread.Invalidf("The goal is longer than %d KB.", longestTerms>>10).WithRemedy("Put it in a file and name its path.")
	case terms.Rounds < 1 || terms.Rounds > mostRounds:
		return terms, thread.Invalidf("The number of rounds must be from 1 to %d.", mostRounds)
	}
	return terms, nil
}
