// Package programs knows what everyday programs do with their arguments.
// It works from allow-lists: a flag that is not listed makes the whole use unknown.
package programs

import (
	"slices"
	"strings"
	"sync"

	"reins/app/policy/shell"
	"reins/thread"
)

// Touch is what is done to a file.
type Touch int

const (
	// List sees names and sizes, not contents.
	List Touch = iota
	Read
	Write
)

// Access is one use of a path, which is relative to the step's folder.
type Access struct {
	Path  string
	Touch Touch
	// Deep includes all that lies under the path.
	Deep bool
	// Repository means that git reads there, and so obeys the configuration that it finds.
	Repository bool
}

// A program returns all that a use of it touches, or false if that is not known.
type program func(args []shell.Word, dir string) ([]Access, bool)

// Accesses returns all that a step does, or false if it may do more than touch these files.
func Accesses(step shell.Step) ([]Access, bool) {
	switch {
	case step.Unclear || step.Alters || len(step.Env) > 0:
		return nil, false
	case step.Output != "":
		return []Access{{Path: step.Output, Touch: Write}}, true
	case step.Input != "":
		return []Access{{Path: step.Input, Touch: Read}}, true
	case len(step.Args) == 0:
		return nil, true
	}
	name := step.Program()
	if len(step.Args) == 2 && versionQuery().MatchString(name+" "+step.Args[1].Text) {
		return nil, true
	}
	if known, ok := catalog()[name]; ok {
		return known(step.Args[1:], step.Dir)
	}
	return nil, false
}

var versionQuery = thread.Pattern(`^((node|npm|python3?|git|rg|make|gcc|clang|ruby) --version|go version|node -v)$`)

// catalog is built on first use, as every command of the program would else pay for it.
var catalog = sync.OnceValue(func() map[string]program {
	return map[string]program{
		"cat":       files(Read, "-A -b -e -E -n -s -t -T -v --number"),
		"head":      files(Read, "-# -n= -c= -q -v --lines= --bytes="),
		"tail":      files(Read, "-# -n= -c= -q -v -r -f -F --lines= --bytes="),
		"wc":        files(Read, "-c -l -m -w -L --lines --words --bytes --chars"),
		"nl":        files(Read, "-b= -n= -s= -v= -w="),
		"tac":       files(Read, ""),
		"rev":       files(Read, ""),
		"cut":       files(Read, "-b= -c= -d= -f= -s --delimiter= --fields= --complement"),
		"paste":     files(Read, "-d= -s"),
		"column":    files(Read, "-t -s="),
		"comm":      files(Read, "-1 -2 -3"),
		"cmp":       files(Read, "-l -s"),
		"od":        files(Read, "-a -b -c -x -v -A= -t= -N= -j="),
		"hexdump":   files(Read, "-C -c -n= -s="),
		"file":      files(Read, "-b -i --mime --mime-type --brief"),
		"md5sum":    files(Read, ""),
		"sha1sum":   files(Read, ""),
		"sha256sum": files(Read, ""),
		"shasum":    files(Read, "-a="),
		"sort":      files(Read, "-b -d -f -g -h -n -r -s -u -V -z -k= -t= --reverse --unique --numeric-sort"),
		"uniq":      oneFile("-c -d -i -u --count"),
		"xxd":       oneFile("-l= -s="),
		"diff":      diff,
		"stat":      files(List, "-L -c= --format="),
		"realpath":  files(List, "-e -m"),
		"readlink":  files(List, "-e -f -m"),
		"cd":        files(List, ""),
		"df":        files(List, "-h -k -i"),
		"ls": folders("-1 -a -A -c -C -d -F -g -G -h -i -k -l -m -n -o -p -r -R -s -S -t -u -v -x -X --all --almost-all "+
			"--color? --human-readable --group-directories-first --time-style? --sort? --full-time", "-R"),
		"du":       folders("-a -c -h -k -m -s -x -d= --max-depth= --exclude= --apparent-size", ""),
		"tree":     tree,
		"find":     find,
		"grep":     grep,
		"egrep":    grep,
		"fgrep":    grep,
		"rg":       ripgrep,
		"sed":      sed,
		"awk":      awk,
		"jq":       jq,
		"git":      git,
		"test":     test,
		"[":        bracket,
		"echo":     printing,
		"basename": printing,
		"dirname":  printing,
		"tr":       printing,
		"printf":   printf,
		"pwd":      only(`(-[LP])?`),
		"true":     only(``),
		"false":    only(``),
		":":        only(``),
		"exit":     only(`\d*`),
		"break":    only(``),
		"continue": only(``),
		"whoami":   only(``),
		"hostname": only(``),
		"nproc":    only(``),
		"id":       only(`(-[ugn]+)?`),
		"uname":    only(`(-[amnoprsv]+ ?)*`),
		"date":     only(`(-u ?)?(-I[a-z]*|\+[^ ]*( %[^ ]*)*)?`),
		"sleep":    only(`[\d.]+[sm]?`),
		"seq":      only(`\d+( \d+){0,2}`),
		"which":    only(`(-a )?` + programNames),
		"type":     only(`(-a )?` + programNames),
		"command":  only(`-[vV] ` + programNames),
		"mkdir":    mkdir,
		"touch":    files(Write, "-c"),
		"tee":      files(Write, "-a"),
		"cp":       transfer(Read, "-f -n -p -v"),
		"mv":       transfer(Write, "-f -n -v"),
	}
})

const programNames = `\w[\w.+-]*( \w[\w.+-]*)*`

// only is a program that touches no file as long as its arguments match the expression.
func only(expression string) program {
	allowed := thread.Pattern(`^(` + expression + `)$`)
	return func(args []shell.Word, _ string) ([]Access, bool) {
		return nil, !slices.ContainsFunc(args, isGlob) && allowed().MatchString(strings.Join(texts(args), " "))
	}
}

// files is a program that does one thing to each operand.
func files(touch Touch, flags string) program {
	usage := newUsage(flags)
	return func(args []shell.Word, _ string) ([]Access, bool) {
		use, ok := usage.parse(args)
		return touching(use.operands, touch, false), ok
	}
}

// oneFile is a reader that would write to a second operand.
func oneFile(flags string) program {
	usage := newUsage(flags)
	return func(args []shell.Word, _ string) ([]Access, bool) {
		use, ok := usage.parse(args)
		// A flag after the operand is a second operand to BSD's programs.
		return touching(use.operands, Read, false), ok && (len(use.operands) == 0 ||
			len(use.operands) == 1 && !use.operands[0].Glob && !use.lateFlag)
	}
}

// folders lists its operands or the current folder: deeply with deepFlag, or always if there is none.
func folders(flags, deepFlag string) program {
	usage := newUsage(flags)
	return func(args []shell.Word, _ string) ([]Access, bool) {
		use, ok := usage.parse(args)
		return touching(orHere(use.operands), List, deepFlag == "" || use.has(deepFlag)), ok
	}
}

// printing treats its arguments as text, though a glob among them shows names.
func printing(args []shell.Word, _ string) ([]Access, bool) {
	return touching(slices.DeleteFunc(slices.Clone(args), func(w shell.Word) bool { return len(w.Matches) == 0 }), List, false), true
}

func touching(words []shell.Word, touch Touch, deep bool) []Access {
	var accesses []Access
	for _, word := range words {
		for _, path := range word.Paths() {
			accesses = append(accesses, Access{Path: path, Touch: touch, Deep: deep})
		}
	}
	return accesses
}

func orHere(operands []shell.Word) []shell.Word {
	if len(operands) == 0 {
		return []shell.Word{{Text: "."}}
	}
	return operands
}

func isGlob(word shell.Word) bool { return word.Glob }

func texts(words []shell.Word) []string {
	result := make([]string, len(words))
	for i, word := range words {
		result[i] = word.Text
	}
	return result
}
