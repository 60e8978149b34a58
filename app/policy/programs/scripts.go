package programs

import (
	"slices"
	"strings"

	"reins/app/policy/shell"
	"reins/thread"
)

// sedRegex matches up to a delimiter. Brackets may not hold it, since seds differ on that.
func sedRegex(delimiter string) string {
	return `([^` + delimiter + `\\\n\[]|\\[^\n]|\[\^?(\[:[a-z]+:\]|[^` + delimiter + `\\\n\[\]^])+\])*`
}

func sedSubstitution(delimiter string) string {
	mark := `[` + delimiter + `]`
	return `s` + mark + sedRegex(delimiter) + mark + `([^` + delimiter + `\\\n]|\\[^\n])*` + mark + `[gipI\d]*`
}

var (
	sedAddress = `(\d+|\$|/` + sedRegex("/") + `/)`
	sedCommand = `(` + sedAddress + `(, *(` + sedAddress + `|\+\d+))?)? *!?([pdq=l]|\{[pdq=; ]*\}|` +
		sedSubstitution("/") + `|` + sedSubstitution("|") + `|` + sedSubstitution("#") + `)`
	sedScript = thread.Pattern(`^ *` + sedCommand + `( *[;\n] *` + sedCommand + `)*[; ]*$`)
	sedUsage  = newUsage("-n -E -r -e= --quiet")

	awkLines  = `NR *[<>=!]=? *\d+`
	awkScript = thread.Pattern(`^(` + awkLines + `( *(&&|,) *` + awkLines + `)?)? *(\{ *print( *(\$\d+|\$NF|NR|"[\w :,-]*"),?)* *\})?$`)
	awkUsage  = newUsage("-F=")

	jqReachesOut = thread.Pattern(`(^|[^.\w])(env|ENV|import|include|modulemeta)\b`)
	jqUsage      = permuting("-c -C -e -j -M -n -r -R -s -S --raw-output --compact-output --slurp --sort-keys --tab")

	// Other conversions evaluate arithmetic in zsh, and %n assigns.
	printfFormat = thread.Pattern(`^([^%\\]|\\[nt]|%%|%-?\d*s)*$`)
)

func sed(args []shell.Word, _ string) ([]Access, bool) {
	use, ok := sedUsage.parse(args)
	scripts := use.values("-e")
	if len(scripts) == 0 {
		return scripted(use, ok, sedScript().MatchString)
	}
	for _, script := range scripts {
		ok = ok && sedScript().MatchString(script)
	}
	return touching(use.operands, Read, false), ok && !use.lateFlag
}

func awk(args []shell.Word, _ string) ([]Access, bool) {
	use, ok := awkUsage.parse(args)
	// Some awks run an operand that ends in a bar, and gawk opens /inet paths as sockets.
	return scripted(use, ok && !slices.ContainsFunc(use.operands, func(w shell.Word) bool {
		return strings.HasSuffix(w.Text, "|") || strings.HasPrefix(w.Text, "/inet")
	}), awkScript().MatchString)
}

func jq(args []shell.Word, _ string) ([]Access, bool) {
	use, ok := jqUsage.parse(args)
	return scripted(use, ok, func(filter string) bool { return !jqReachesOut().MatchString(filter) })
}

// scripted is a use whose first operand is a script and whose others are read.
func scripted(use use, ok bool, harmless func(script string) bool) ([]Access, bool) {
	if !ok || len(use.operands) == 0 || use.operands[0].Glob || !harmless(use.operands[0].Text) {
		return nil, false
	}
	return touching(use.operands[1:], Read, false), true
}

func printf(args []shell.Word, dir string) ([]Access, bool) {
	if len(args) > 1 && args[0].Text == "--" {
		args = args[1:]
	}
	if len(args) == 0 || args[0].Glob || strings.HasPrefix(args[0].Text, "-v") || !printfFormat().MatchString(args[0].Text) {
		return nil, false
	}
	return printing(args[1:], dir)
}

// test leaves out -v and the comparisons of numbers, which can evaluate their operands.
func test(args []shell.Word, _ string) ([]Access, bool) {
	if len(args) > 0 && args[0].Text == "!" {
		args = args[1:]
	}
	switch {
	case slices.ContainsFunc(args, isGlob):
		return nil, false
	case len(args) == 2 && slices.Contains([]string{"-e", "-f", "-d", "-s", "-r", "-w", "-x", "-L"}, args[0].Text):
		return touching(args[1:], List, false), true
	case len(args) == 2:
		return nil, args[0].Text == "-n" || args[0].Text == "-z"
	}
	return nil, len(args) == 3 && (args[1].Text == "=" || args[1].Text == "!=")
}

func bracket(args []shell.Word, dir string) ([]Access, bool) {
	if len(args) == 0 || args[len(args)-1].Text != "]" {
		return nil, false
	}
	return test(args[:len(args)-1], dir)
}
