// Package shell takes a command apart into the programs it runs and the files it redirects.
// It runs nothing. Whatever it cannot follow, or bash and zsh could read differently, is marked unclear.
package shell

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"reins/thread"
)

// These bound the work that one command can cause.
const (
	maxSteps   = 2000
	maxDirs    = 8
	maxNesting = 4
	maxEntries = 20000
	maxOpeners = 5000
)

// Step is one program run or one redirect, in one of the folders where it may happen.
type Step struct {
	// Source is the step's exact text in the command.
	Source string
	Dir    string
	// Env holds the assignments that may change what the program does.
	Env []Word
	// Args is the program and its arguments, without wrappers that only run it.
	Args []Word
	// Through holds the wrappers and shells that run it, each with all its arguments.
	Through [][]Word
	// Input and Output are the files of a redirect.
	Input, Output string
	// Fed means that the command supplies the program's input, which could be code.
	Fed bool
	// Alters means that the step changes the shell, and so the meaning of later steps.
	Alters bool
	// Listed means that the step's words may come from a glob, as it matches before any step has run.
	Listed bool
	// Unclear means that the other fields are only what is visible of the step.
	Unclear bool
	// Unread means that Source may hold commands that no step shows.
	Unread bool
}

type reader struct {
	home    string
	steps   []Step
	entries int
	visits  int
}

// frame is what a statement inherits from those around it.
type frame struct {
	text string
	// outer is the source of the `sh -c` that text came from.
	outer   string
	nesting int
	fed     bool
	// posix means that the shell may lack bash's extensions.
	posix       bool
	substituted bool
	listed      bool
	vars        map[string]string
	through     [][]Word
}

func (f frame) source(node syntax.Node) string {
	if f.outer != "" {
		return f.outer
	}
	from, to := int(node.Pos().Offset()), min(int(node.End().Offset()), len(f.text))
	if from >= to {
		return f.text
	}
	return f.text[from:to]
}

func (f frame) after(node syntax.Node) string {
	return f.text[min(int(node.End().Offset()), len(f.text)):]
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// Shells disagree on whether a backslash continues a comment, and on a line break within an operator.
var oddContinuation = thread.Pattern(`(#.*|[^ \t])\\\n`)

// Parse lists the steps of a command that starts in dir.
func Parse(command, dir, home string) []Step {
	r := reader{home: home}
	r.script(frame{text: command}, []string{dir})
	if r.visits > maxSteps {
		r.steps = append(r.steps, Step{Source: command, Dir: dir, Unclear: true, Unread: true})
	}
	return r.steps
}

// Patterns returns the words of each simple command in a text, with no glob expanded and no wrapper dropped.
// It returns nil for a text that does not parse or has a word that is not literal.
func Patterns(text, home string) (commands [][]string) {
	file, r, literal := parse(text), reader{home: home, entries: maxEntries + 1}, true
	if file == nil {
		return nil
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			var words []string
			for _, word := range r.words(call.Args, frame{text: text}, "") {
				words, literal = append(words, word.Text), literal && (word.Known() || word.Glob)
			}
			commands = append(commands, words)
		}
		return true
	})
	if !literal {
		return nil
	}
	return commands
}

func (r *reader) script(f frame, dirs []string) {
	file := parse(f.text)
	if file == nil || f.nesting > maxNesting || oddText(f.text) {
		source := f.outer
		if source == "" {
			source = f.text
		}
		r.unclear(source, dirs)
		r.steps[len(r.steps)-1].Unread = true
	}
	if file != nil && f.nesting <= maxNesting {
		r.list(file.Stmts, f, dirs)
	}
}

func parse(text string) *syntax.File {
	// The parser recurses, and running out of stack cannot be recovered from.
	if strings.Count(text, "(")+strings.Count(text, "{")+strings.Count(text, "|") > maxOpeners || len(text) > 1<<18 {
		return nil
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	return file
}

// oddText finds what the parser skips but a shell does not, or what hides text from the user.
func oddText(text string) bool {
	return strings.ContainsFunc(text, func(c rune) bool {
		return c != '\n' && c != '\t' && unicode.IsControl(c) || c > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, c)
	}) || strings.Contains(text, "\\\n") && oddContinuation().MatchString(text)
}

func (r *reader) unclear(source string, dirs []string) {
	for _, dir := range dirs {
		r.steps = append(r.steps, Step{Source: source, Dir: dir, Unclear: true})
	}
}

func union(a, b []string) []string {
	for _, dir := range b {
		if !slices.Contains(a, dir) {
			a = append(slices.Clip(a), dir)
		}
	}
	return a
}
