package programs

import (
	"slices"
	"strings"

	"reins/app/policy/shell"
)

const searchFlags = `-a -b -c -F -H -i -l -n -o -P -q -s -v -w -x -A= -B= -C= -m= -e= --regexp= --count --text
	--fixed-strings --ignore-case --files-with-matches --files-without-match --line-number --only-matching --quiet
	--invert-match --word-regexp --line-regexp --with-filename --no-filename --no-messages --null --max-count=
	--after-context= --before-context= --line-buffered `

// The flags that follow links (grep -R, rg -L, find -L) are left out, as they may leave the workspace.
var (
	grepUsage = permuting(searchFlags + `-# -E -G -h -I -L -r -z -Z --recursive --extended-regexp --perl-regexp
		--color? --colour? --context? --include= --exclude= --exclude-dir= --binary-files=`)
	ripgrepUsage = permuting(searchFlags + `-0 -I -N -p -S -u -U -g= -t= -T= -M= -r= -d= -j= --glob= --iglob= --type=
		--type-not= --type-list --files --hidden --no-ignore --no-ignore-vcs --no-heading --heading --no-line-number
		--smart-case --case-sensitive --multiline --multiline-dotall --pcre2 --json --column --vimgrep --stats --trim
		--count-matches --no-config --color= --context= --sort= --sortr= --max-depth= --max-columns=
		--max-columns-preview --max-filesize= --replace=`)
)

func grep(args []shell.Word, _ string) ([]Access, bool) {
	use, ok := grepUsage.parse(args)
	accesses, plain := searched(use, use.has("-r", "--recursive"))
	return accesses, ok && plain
}

func ripgrep(args []shell.Word, _ string) ([]Access, bool) {
	use, ok := ripgrepUsage.parse(args)
	if use.has("--files") {
		return touching(orHere(use.operands), List, true), ok
	}
	accesses, plain := searched(use, true)
	return accesses, ok && plain
}

func searched(use use, deep bool) ([]Access, bool) {
	operands := use.operands
	if !use.has("-e", "--regexp") && len(operands) > 0 {
		if len(operands[0].Matches) > 0 {
			return nil, false
		}
		operands = operands[1:]
	}
	if deep {
		operands = orHere(operands)
	}
	accesses := touching(operands, Read, deep)
	// A filter that picks out secrets is as good as naming them.
	for _, filter := range use.values("--include", "-g", "--glob", "--iglob") {
		if !strings.HasPrefix(filter, "!") {
			accesses = append(accesses, Access{Path: "./" + strings.Trim(filter, "*="), Touch: Read})
		}
	}
	return accesses, true
}

var (
	findBare = strings.Fields(`( ) ! -not -a -and -o -or -print -print0 -prune -empty -ls -depth -xdev -quit
		-true -false -readable -writable -executable`)
	findValued = strings.Fields(`-name -iname -path -ipath -wholename -regex -iregex -regextype -type -maxdepth
		-mindepth -size -mtime -mmin -ctime -cmin -atime -amin -newermt -perm -user -group -printf`)
)

func find(args []shell.Word, _ string) ([]Access, bool) {
	roots := 0
	for roots < len(args) && !isFlag(args[roots].Text) && !slices.Contains(findBare, args[roots].Text) {
		roots++
	}
	accesses := touching(orHere(args[:roots]), List, true)
	for i := roots; i < len(args); i++ {
		switch primary := args[i].Text; {
		case slices.Contains(findBare, primary):
		case i+1 == len(args):
			return nil, false
		case primary == "-newer":
			i++
			accesses = append(accesses, touching(args[i:i+1], List, false)...)
		case slices.Contains(findValued, primary):
			// No match starts with a dash, so a glob adds no primary; it can show names in an error.
			i++
			shown, _ := printing(args[i:i+1], "")
			accesses = append(accesses, shown...)
		default:
			return nil, false
		}
	}
	return accesses, true
}
