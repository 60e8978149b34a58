package shell

import (
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"reins/thread"
)

// zsh expands $=name and reads on after a name, as in $f:h and $f[1], where bash sees text.
var (
	zshExpansion = thread.Pattern(`\$[=~^+]`)
	zshModifier  = thread.Pattern(`^(:[a-zA-Z&]|\[)`)
)

type wordKind int

const (
	literal wordKind = iota
	// printed holds an exit status or the output of steps that are judged themselves.
	printed
	hidden
)

// Word is one argument as the program gets it.
type Word struct {
	// Text has "$" in place of what is not known.
	Text string
	// Glob means that the shell replaces the word with the files that match.
	Glob bool
	// Matches holds at least those files. None starts with a dash.
	Matches []string
	pattern string
	kind    wordKind
}

// Hidden is a word of which nothing is known.
func Hidden() Word { return Word{Text: "$", kind: hidden} }

// Known reports whether Text is the whole truth.
func (w Word) Known() bool { return w.kind == literal }

// Paths lists every value that the word may take.
func (w Word) Paths() []string { return append([]string{w.Text}, w.Matches...) }

// Quote writes text as one shell word.
func Quote(text string) string {
	if text != "" && !strings.ContainsFunc(text, func(c rune) bool { return !ordinary(c) }) {
		return text
	}
	return singleQuote(text)
}

func singleQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func ordinary(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("_-./:=@%+", c)
}

// spelling gathers a word as a glob pattern, in which quoted characters are escaped.
type spelling struct {
	pattern []byte
	kind    wordKind
}

func (s *spelling) quoted(text string) {
	for i := range len(text) {
		if c := text[i]; c <= unicode.MaxASCII && (!ordinary(rune(c)) || c == '=' && len(s.pattern) == 0) {
			s.pattern = append(s.pattern, '\\')
		}
		s.pattern = append(s.pattern, text[i])
	}
}

func (s *spelling) gap(kind wordKind) {
	s.kind = max(s.kind, kind)
	s.pattern = append(s.pattern, '$')
}

// words expands each word to one or more.
func (r *reader) words(words []*syntax.Word, f frame, dir string) []Word {
	result := make([]Word, 0, len(words))
	for _, word := range words {
		var s spelling
		r.spell(&s, word.Parts, false, f, dir)
		patterns, ok := braces(string(s.pattern))
		if !ok || len(patterns) > 1 && (f.posix || len(word.Parts) > 1) || oddTilde(word, string(s.pattern)) {
			s.kind = hidden
		}
		for _, pattern := range patterns {
			result = append(result, r.expand(pattern, s.kind, dir))
		}
	}
	return result
}

// bash expands a tilde in a word that looks like an assignment, and zsh does not.
var tildeInValue = thread.Pattern(`^\w+\+?=(.*:)?~|[{,}]~`)

// oddTilde finds a tilde whose meaning depends on the shell, or on quotes that leave no trace in the pattern.
func oddTilde(word *syntax.Word, pattern string) bool {
	if index(pattern, "~") < 0 {
		return false
	}
	first, _ := word.Parts[0].(*syntax.Lit)
	plain := first != nil && (strings.HasPrefix(first.Value, "~/") || word.Lit() == "~")
	return pattern[0] == '~' && !plain || tildeInValue().MatchString(pattern)
}

func (r *reader) spell(s *spelling, parts []syntax.WordPart, quoted bool, f frame, dir string) {
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			if strings.Contains(p.Value, "$") && zshExpansion().MatchString(p.Value+f.after(p)[:min(1, len(f.after(p)))]) {
				s.kind = hidden
			}
			spellLiteral(s, p.Value, quoted)
		case *syntax.SglQuoted:
			if p.Dollar {
				s.kind = hidden
			}
			s.quoted(p.Value)
		case *syntax.DblQuoted:
			if p.Dollar {
				s.kind = hidden
			}
			r.spell(s, p.Parts, true, f, dir)
		case *syntax.ParamExp:
			r.parameter(s, p, quoted, f, dir)
		case *syntax.CmdSubst:
			r.substitution(s, p, quoted, f, dir)
		default:
			s.gap(hidden)
			r.inside(p, f, []string{dir})
		}
	}
}

func spellLiteral(s *spelling, text string, quoted bool) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0):
			i++
			s.quoted(text[i : i+1])
		case quoted || c == '\\':
			s.quoted(text[i : i+1])
		default:
			s.pattern = append(s.pattern, c)
		}
	}
}

func (r *reader) parameter(s *spelling, p *syntax.ParamExp, quoted bool, f frame, dir string) {
	from, to := int(p.Pos().Offset()), min(int(p.End().Offset()), len(f.text))
	name := ""
	if p.Param != nil && from < to && (f.text[from:to] == "${"+p.Param.Value+"}" ||
		f.text[from:to] == "$"+p.Param.Value && !zshModifier().MatchString(f.after(p))) {
		name = p.Param.Value
	}
	value := f.vars[name]
	switch name {
	case "?":
		s.gap(printed)
		return
	case "HOME":
		value = r.home
	case "PWD":
		value = dir
	}
	if value == "" {
		s.gap(hidden)
		r.inside(p, f, []string{dir})
		return
	}
	// Unquoted, bash splits and globs the value while zsh does not.
	if !quoted && strings.ContainsAny(value, " \t\n\\*?[(") {
		s.kind = hidden
	}
	s.quoted(value)
}

func (r *reader) substitution(s *spelling, p *syntax.CmdSubst, quoted bool, f frame, dir string) {
	plain := quoted && !p.Backquotes && !p.TempFile && !p.ReplyVar
	if text, ok := quotedText(p, f); ok && plain {
		s.quoted(text)
		return
	}
	f.substituted = true
	r.list(p.Stmts, f, []string{dir})
	if plain && !strings.Contains(f.source(p), "#") {
		s.gap(printed)
	} else {
		s.gap(hidden)
	}
}
