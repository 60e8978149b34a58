package programs

import (
	"path"
	"slices"
	"strings"

	"reins/app/policy/shell"
	"reins/thread"
)

var (
	alwaysDeep = strings.Fields(`rg ag ack fd find tree du tar rsync 7z mv ditto`)
	deepByFlag = strings.Fields(`grep egrep fgrep cp scp rm zip diff chmod chown`)
	searchers  = strings.Fields(`rg ag ack fd grep egrep fgrep`)
	copiers    = strings.Fields(`cp mv scp rsync ditto`)
	shells     = strings.Fields(`sh bash zsh dash ksh su`)
	deepFlag   = thread.Pattern(`^(-[a-zA-Z]*[rRa][a-zA-Z]*|--(dereference-)?recursive|--archive|(--directories=)?recurse)$`)
	unpacking  = thread.Pattern(`^(-?[a-zA-Z]*x[a-zA-Z]*|--extract)$`)
)

// Descents guesses which folders a step of unknown effect goes through as a whole.
// It sees through wrappers by looking at every word.
func Descents(step shell.Step) []Access {
	words := texts(step.Args)
	for i, word := range words {
		name, rest := path.Base(word), words[i+1:]
		if !slices.Contains(alwaysDeep, name) && (!slices.Contains(deepByFlag, name) || !slices.ContainsFunc(rest, deepFlag().MatchString)) {
			continue
		}
		operands := slices.DeleteFunc(slices.Clone(step.Args[i+1:]), func(w shell.Word) bool { return w.Text == "" || isFlag(w.Text) })
		switch {
		case name == "tar" && len(rest) > 0 && unpacking().MatchString(rest[0]):
			return nil
		case slices.Contains(copiers, name) && len(operands) > 1 && !slices.Contains(rest, "-t"):
			operands = operands[:len(operands)-1]
		case slices.Contains(searchers, name) && len(operands) <= 1:
			operands = nil
		}
		return touching(orHere(operands), Read, true)
	}
	return nil
}

// Script returns the shell code that a step of unknown effect visibly runs, or "".
func Script(step shell.Step) string {
	words, inShell := texts(step.Args), false
	for i, word := range words {
		switch {
		case word == "eval":
			return strings.Join(words[i+1:], " ")
		case inShell && isFlag(word) && strings.HasSuffix(word, "c") && i+1 < len(words):
			return words[i+1]
		}
		inShell = inShell || slices.Contains(shells, path.Base(word))
	}
	return ""
}
