package programs

import (
	"slices"
	"strings"

	"reins/app/policy/shell"
)

// usage holds the allowed flags of a program, each with its mark.
type usage struct {
	marks map[string]byte
	// permutes means that every version of the program takes flags after operands.
	permutes bool
}

const (
	bare     = ' '
	valued   = '=' // takes a value, attached or as the next word
	attached = '?' // may have a value attached
)

// newUsage reads flags such as "-a -n= --color?". "-#" allows a number, as in head -5.
func newUsage(flags string) usage {
	u := usage{marks: map[string]byte{}}
	for flag := range strings.FieldsSeq(flags) {
		if mark := flag[len(flag)-1]; mark == valued || mark == attached {
			u.marks[flag[:len(flag)-1]] = mark
		} else {
			u.marks[flag] = bare
		}
	}
	return u
}

func permuting(flags string) usage {
	u := newUsage(flags)
	u.permutes = true
	return u
}

type option struct{ flag, value string }

// use is a program's arguments, taken apart.
type use struct {
	options  []option
	operands []shell.Word
	lateFlag bool
}

func (u use) has(flags ...string) bool { return len(u.values(flags...)) > 0 }

func (u use) values(flags ...string) []string {
	var values []string
	for _, option := range u.options {
		if slices.Contains(flags, option.flag) {
			values = append(values, option.value)
		}
	}
	return values
}

func (u usage) parse(args []shell.Word) (use, bool) {
	var result use
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !isFlag(arg.Text) {
			result.operands = append(result.operands, arg)
			continue
		}
		late := len(result.operands) > 0 && !u.permutes
		result.lateFlag = result.lateFlag || late
		if arg.Text == "--" {
			result.operands = append(result.operands, args[i+1:]...)
			break
		}
		wantsValue, ok := u.flag(arg.Text, &result)
		if !ok {
			return result, false
		}
		if wantsValue {
			// After an operand, BSD's programs would take the value for a file. A glob may be several words.
			if i++; i == len(args) || late || args[i].Glob {
				return result, false
			}
			result.options[len(result.options)-1].value = args[i].Text
		}
	}
	return result, true
}

func isFlag(text string) bool { return len(text) > 1 && text[0] == '-' }

// flag adds the options in one word and reports whether the last takes the next word.
func (u usage) flag(text string, result *use) (wantsValue, ok bool) {
	if strings.HasPrefix(text, "--") {
		name, value, hasValue := strings.Cut(text, "=")
		mark := u.marks[name]
		result.options = append(result.options, option{name, value})
		return mark == valued && !hasValue, mark != 0 && (mark != bare || !hasValue)
	}
	if u.marks["-#"] != 0 && strings.Trim(text[1:], "0123456789") == "" {
		return false, true
	}
	for i := 1; i < len(text); i++ {
		name, rest := "-"+text[i:i+1], text[i+1:]
		mark := u.marks[name]
		if mark != bare {
			result.options = append(result.options, option{name, rest})
			return mark == valued && rest == "", mark != 0
		}
		result.options = append(result.options, option{flag: name})
	}
	return false, true
}
