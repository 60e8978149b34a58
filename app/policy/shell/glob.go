package shell

import (
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"reins/backends/paths"
	"reins/thread"
)

const maxAlternatives = 64

// index finds the first unescaped one of chars.
func index(pattern, chars string) int {
	for i := 0; i < len(pattern); i++ {
		if pattern[i] == '\\' {
			i++
		} else if strings.IndexByte(chars, pattern[i]) >= 0 {
			return i
		}
	}
	return -1
}

func isGlob(pattern string) bool {
	bracket := index(pattern, "[")
	return index(pattern, "*?") >= 0 || bracket >= 0 && strings.Contains(pattern[bracket:], "]")
}

func unescape(pattern string) string {
	if !strings.Contains(pattern, `\`) {
		return pattern
	}
	text := make([]byte, 0, len(pattern))
	for i := 0; i < len(pattern); i++ {
		if pattern[i] == '\\' && i+1 < len(pattern) {
			i++
		}
		text = append(text, pattern[i])
	}
	return string(text)
}

// revisionRange is a word such as git's @{upstream}..HEAD, whose dots lie outside its only braces.
var revisionRange = thread.Pattern(`^[^{}]*@\{\w+\}[^{}]*$`)

// braces expands flat lists such as a/{b,c}. It fails on ranges, nesting and empty words.
func braces(pattern string) ([]string, bool) {
	open := index(pattern, "{")
	if open < 0 || index(pattern[open:], ",") < 0 && !strings.Contains(pattern[open:], "..") || revisionRange().MatchString(pattern) {
		return []string{pattern}, true
	}
	head, rest := pattern[:open], pattern[open+1:]
	end := index(rest, "{}")
	if end < 0 || rest[end] == '{' || !strings.Contains(rest[:end], ",") || strings.Contains(rest[:end], `\`) {
		return []string{pattern}, false
	}
	tails, ok := braces(rest[end+1:])
	var result []string
	for choice := range strings.SplitSeq(rest[:end], ",") {
		for _, tail := range tails {
			if result = append(result, head+choice+tail); len(result) > maxAlternatives {
				return []string{pattern}, false
			}
		}
	}
	return result, ok && !slices.Contains(result, "")
}

// expand applies the tilde and globs.
func (r *reader) expand(pattern string, kind wordKind, dir string) Word {
	switch {
	case (pattern == "~" || strings.HasPrefix(pattern, "~/")) && r.home != "":
		var home spelling
		home.quoted(r.home)
		pattern = string(home.pattern) + pattern[1:]
	case strings.HasPrefix(pattern, "~"), strings.HasPrefix(pattern, "^"),
		len(pattern) > 1 && pattern[0] == '=' && pattern[1] != '=':
		// To zsh these are a named folder, a negated glob and a program's path.
		kind = hidden
	}
	word := Word{Text: unescape(pattern), kind: kind}
	if isGlob(pattern) {
		matches, ok := r.glob(pattern, dir)
		word.Glob, word.Matches, word.pattern = true, matches, pattern
		if !ok || kind == printed || slices.ContainsFunc(matches, func(m string) bool { return m[0] == '-' }) {
			word.kind = hidden
		}
	}
	return word
}

// glob lists every file that some shell might match, and so errs towards too many.
func (r *reader) glob(pattern, dir string) (matches []string, ok bool) {
	matches = []string{""}
	parts := strings.Split(pattern, "/")
	for i, part := range parts {
		slash := "/"
		if i == len(parts)-1 {
			slash = ""
		}
		var next []string
		for _, prefix := range matches {
			switch {
			case part == "**" && slash != "":
				next = append(next, r.descend(dir, prefix)...)
			case isGlob(part):
				for _, name := range r.matching(paths.Join(dir, prefix), part) {
					next = append(next, prefix+name+slash)
				}
			default:
				next = append(next, prefix+unescape(part)+slash)
			}
		}
		matches = next
	}
	matches = slices.DeleteFunc(matches, func(match string) bool {
		if isGlob(parts[len(parts)-1]) {
			return false
		}
		_, err := os.Lstat(paths.Entry(paths.Join(dir, match)))
		return match == "" || err != nil
	})
	// zsh follows links under "***", and a folder that an earlier step makes could open a way back out.
	return matches, r.entries <= maxEntries && !strings.Contains(pattern, "***") && !paths.BacksOut(pattern)
}

func (r *reader) readDir(dir string) []os.DirEntry {
	if r.entries > maxEntries {
		return nil
	}
	entries, _ := os.ReadDir(paths.Real(dir))
	r.entries += len(entries) + 1
	return entries
}

func (r *reader) matching(dir, part string) []string {
	// Shells and locales differ on brackets, so they stand for anything.
	if open, end := index(part, "["), strings.LastIndexByte(part, ']'); open >= 0 && end > open {
		part = part[:open] + "*" + part[end+1:]
	}
	part = strings.ToLower(part)
	candidates := []string{".."} // Older shells match it.
	for _, entry := range r.readDir(dir) {
		candidates = append(candidates, entry.Name())
	}
	return slices.DeleteFunc(candidates, func(name string) bool {
		match, err := path.Match(part, strings.ToLower(name))
		// What "?" makes of a wide character depends on the locale.
		match = match || strings.Contains(part, "?") && len(name) != utf8.RuneCountInString(name)
		return err == nil && !match || name[0] == '.' && part[0] != '.'
	})
}

// descend lists prefix and the folders under it. It includes links, which bash's plain "**" enters, without going through them.
func (r *reader) descend(dir, prefix string) []string {
	found := []string{prefix}
	for _, entry := range r.readDir(paths.Join(dir, prefix)) {
		switch name := entry.Name(); {
		case name[0] == '.':
		case entry.IsDir():
			found = append(found, r.descend(dir, prefix+name+"/")...)
		case entry.Type()&os.ModeSymlink != 0:
			found = append(found, prefix+name+"/")
		}
	}
	return found
}
