package shell

import (
	"slices"
	"strings"

	"reins/thread"
)

var (
	portableWord = `([\w./=-][\w./=~-]*|'[\w ./=|-]+'|"[\w ./=|-]+")`
	portableCall = `[\w./-]+( +` + portableWord + `)*( +2>&1)?`
	portableText = thread.Pattern(`^ *` + portableCall + `( *(;|&&|\|\|?) *` + portableCall + `)* *$`)
	// PowerShell splits a flag such as -a.b in two.
	dottedFlag = thread.Pattern(` -\w[^ ]*\.`)
)

// These are cmdlets or other programs under PowerShell, with flags and operands of their own.
var (
	alikeWithoutFlags = strings.Fields(`ls cat cd pwd echo`)
	unlike            = strings.Fields(`sort find diff tee cp mv rm mkdir type sleep date`)
	wrapping          = thread.Pattern(`(^|[;&|]) *(\S*/)?(sh|bash|zsh|env|command|nohup|time|timeout|nice|set)\b`)
)

// Portable reports whether PowerShell would take the command as its steps say.
func Portable(command string, steps []Step) bool {
	if !portableText().MatchString(command) || dottedFlag().MatchString(command) || wrapping().MatchString(command) {
		return false
	}
	return !slices.ContainsFunc(steps, func(step Step) bool {
		name := step.Program()
		return slices.Contains(unlike, name) || slices.Contains(alikeWithoutFlags, name) &&
			slices.ContainsFunc(step.Args, func(w Word) bool { return strings.HasPrefix(w.Text, "-") })
	})
}
