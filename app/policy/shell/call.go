package shell

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reins/backends/paths"
	"reins/thread"
)

// altering are the builtins whose effect on later steps is fixed by the command's text.
var altering = strings.Fields(`source . export unset set shopt setopt unsetopt umask ulimit`)

// hiding are the builtins and zsh keywords that run text, rename commands or move the shell unseen.
var hiding = strings.Fields(`eval exec builtin trap alias unalias hash enable disable autoload zmodload emulate
	read mapfile readarray getopts let declare typeset local readonly integer float print vared fc r
	cd chdir pushd popd noglob nocorrect repeat foreach coproc -`)

var (
	harmlessEnv = thread.Pattern(`^((LC_ALL|LANG|TZ|CI|NO_COLOR|FORCE_COLOR|TERM|COLUMNS|NODE_ENV|` +
		`CGO_ENABLED|GOOS|GOARCH|RUST_BACKTRACE|PYTHONUNBUFFERED)=[\w.-]*|(GIT_)?PAGER=(cat)?)$`)
	strictMode = thread.Pattern(`^set( -[eux]+| -[eux]*o pipefail)+$`)
)

// call adds a simple command and returns the folders that the shell may be in once it succeeded.
func (r *reader) call(c *syntax.CallExpr, f frame, dir string) []string {
	step := Step{Source: f.source(c), Dir: dir, Fed: f.fed, Listed: f.listed, Through: f.through, Args: r.words(c.Args, f, dir)}
	for _, assign := range c.Assigns {
		if word := r.assignment(assign, f, dir); len(c.Args) == 0 || !harmless(word) {
			step.Env = append(step.Env, word)
		}
	}
	if targets := cdTargets(step); targets != nil {
		for _, target := range targets {
			step.Args = []Word{{Text: "cd"}, {Text: target}}
			r.steps = append(r.steps, step)
		}
		return targets
	}
	step.unwrap()
	name := step.Program()
	switch script, ok := step.inlineScript(); {
	case ok:
		r.script(frame{text: script, outer: step.Source, nesting: f.nesting + 1, fed: f.fed, listed: f.listed, posix: name == "sh",
			through: append(slices.Clip(step.Through), step.Args)}, []string{dir})
		return []string{dir}
	case name == "set" && len(step.Env) == 0 && strictMode().MatchString(step.Text()):
		return []string{dir}
	}
	step.Alters = len(step.Args) == 0 || slices.Contains(altering, name)
	step.Unclear = slices.Contains(hiding, name) || slices.ContainsFunc(step.Env, unknown) ||
		len(step.Args) > 0 && step.Args[0].Glob || slices.ContainsFunc(step.Args, func(w Word) bool {
		return unknown(w) && (name != "echo" || w.kind != printed || len(step.Env) > 0)
	})
	r.steps = append(r.steps, step)
	return []string{dir}
}

func unknown(w Word) bool { return !w.Known() }

func harmless(assignment Word) bool {
	return assignment.Known() && !assignment.Glob && harmlessEnv().MatchString(assignment.Text)
}

func (r *reader) assignment(assign *syntax.Assign, f frame, dir string) Word {
	if assign.Name == nil || assign.Append || assign.Index != nil || assign.Array != nil || assign.Naked {
		r.inside(assign, f, []string{dir})
		return Word{kind: hidden}
	}
	word := Word{}
	if assign.Value != nil {
		words := r.words([]*syntax.Word{assign.Value}, f, dir)
		if word = words[0]; len(words) > 1 || word.Glob {
			word.kind = hidden
		}
	}
	return Word{Text: assign.Name.Value + "=" + word.Text, kind: word.kind}
}

func (r *reader) declaration(c *syntax.DeclClause, f frame, dirs []string) {
	for _, dir := range dirs {
		step := Step{Source: f.source(c), Dir: dir, Alters: true}
		for _, assign := range c.Args {
			step.Env = append(step.Env, r.assignment(assign, f, dir))
		}
		step.Unclear = c.Variant.Value != "export" || len(c.Args) == 0 || slices.ContainsFunc(step.Env, unknown)
		r.steps = append(r.steps, step)
	}
}

// cdTargets returns where a plain cd may lead. A shell takes ".." from the
// path as written or from the real folder, depending on its options.
func cdTargets(step Step) []string {
	if len(step.Env) > 0 || len(step.Args) != 2 || step.Args[0].Text != "cd" || slices.ContainsFunc(step.Args, unknown) {
		return nil
	}
	target := step.Args[1]
	if target.Glob || target.Text == "" || strings.ContainsAny(target.Text[:1], "-+") {
		return nil
	}
	path := paths.Join(step.Dir, target.Text)
	targets := []string{filepath.Clean(path)}
	if strings.Contains(target.Text, "..") {
		resolved, ok := paths.Resolver{}.Resolve(path)
		if !ok {
			return nil
		}
		targets = union(targets, []string{resolved})
	}
	return targets
}

// Program is the name of what the step runs. A path stays a path, unless it is in the system's own folders.
func (s Step) Program() string {
	if len(s.Args) == 0 || !s.Args[0].Known() || s.Args[0].Glob {
		return ""
	}
	name := s.Args[0].Text
	if slash := strings.LastIndexByte(name, '/'); slash > 0 && (name[:slash] == "/bin" || name[:slash] == "/usr/bin") {
		return name[slash+1:]
	}
	return name
}

// Text spells the step in one way only, so that equal texts mean equal commands.
func (s Step) Text() string {
	var words []string
	for _, word := range s.Env {
		name, value, _ := strings.Cut(word.Text, "=")
		words = append(words, name+"="+Quote(value))
	}
	for i, word := range s.Args {
		switch {
		case word.pattern == "*":
			words = append(words, "./*") // A star after a space is the wildcard of a rule.
		case word.Glob:
			words = append(words, strings.ReplaceAll(word.pattern, `\ `, "' '"))
		case i == 0 && strings.Contains(word.Text, "="):
			words = append(words, singleQuote(word.Text))
		default:
			words = append(words, Quote(word.Text))
		}
	}
	return strings.Join(words, " ")
}
