package documents

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"reins/backends/paths"
	"reins/backends/redact"
	"reins/thread"
)

const (
	mostPassages = 8
	mostOfAFile  = 3
	mostTerms    = 32
)

// Query is one search.
type Query struct {
	// Text is words, and phrases in double quotes. Nothing else has a special meaning.
	Text     string
	Folders  []string
	Env      []string
	Redactor *redact.Redactor
	// Withheld, if set, keeps a file out of the results.
	Withheld func(path string) bool
}

// Passage is a piece of a document. Page is set for a PDF.
type Passage struct {
	Path       string
	Page, Line int
	Text       string
}

// Found is the best passages first, and what was searched.
type Found struct {
	Passages []Passage
	// Partial means that no passage has all the words.
	Partial bool
	Files   int
	// Skipped counts files by the reason, and Missing are the folders that could not be opened.
	Skipped map[string]int
	Missing []string
}

// Search brings the query's folders up to date first.
func (x *Index) Search(ctx context.Context, query Query) (found Found, err error) {
	terms := termsOf(query.Text)
	if terms == nil {
		return found, thread.Invalidf("The query has no word to look for.")
	}
	err = x.use(ctx, func(db *sql.DB) error {
		named := x.named() // A folder may have been removed since the turn began.
		query.Folders = slices.DeleteFunc(slices.Clone(query.Folders), func(folder string) bool { return !slices.Contains(named, folder) })
		found = Found{Skipped: map[string]int{}}
		if err := x.update(ctx, db, query, &found); err != nil {
			return err
		}
		if found.Passages, err = rank(db, query, strings.Join(terms, " AND ")); err == nil && found.Passages == nil && len(terms) > 1 {
			found.Passages, err = rank(db, query, strings.Join(terms, " OR "))
			found.Partial = found.Passages != nil
		}
		return err
	})
	return found, err
}

func rank(db *sql.DB, query Query, expression string) (best []Passage, err error) {
	const ranked = `SELECT f.path, p.page, p.line, p.text FROM words CROSS JOIN passages p ON p.id = words.rowid CROSS JOIN files f ON f.id = p.file
		WHERE words MATCH ? ORDER BY rank`
	taken := map[string]int{}
	err = each(db, ranked, []any{expression}, func(scan scanner) (bool, error) {
		var p Passage
		if err := scan(&p.Path, &p.Page, &p.Line, &p.Text); err != nil {
			return false, err
		}
		if taken[p.Path] == 0 && (!paths.WithinAny(query.Folders, p.Path) || query.Withheld != nil && query.Withheld(p.Path)) {
			taken[p.Path] = mostOfAFile
		}
		if taken[p.Path]++; taken[p.Path] <= mostOfAFile {
			best = append(best, p)
		}
		return len(best) < mostPassages, nil
	})
	return best, err
}

// termsOf quotes each word and phrase for FTS5.
func termsOf(text string) (terms []string) {
	for i, part := range strings.Split(strings.ReplaceAll(strings.ToValidUTF8(text, " "), "\x00", " "), `"`) {
		pieces := []string{part}
		if i%2 == 0 {
			pieces = strings.Fields(part)
		}
		for _, piece := range pieces {
			if len(terms) < mostTerms && strings.ContainsFunc(piece, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }) {
				terms = append(terms, `"`+spaced(piece)+`"`)
			}
		}
	}
	return terms
}

// spaced makes a word of each character of the scripts that do not space theirs, so that any run of them is a phrase. It also undoes ligatures.
func spaced(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	var out strings.Builder
	for _, r := range norm.NFKC.String(text) {
		switch {
		case r == '"': // Its wide form must not end a term.
			out.WriteByte(' ')
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
			out.WriteString(" " + string(r) + " ")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (f Found) String() string {
	var parts []string
	if f.Passages == nil {
		parts = append(parts, "Nothing was found.")
	} else if f.Partial {
		parts = append(parts, "No passage has all the words. These have some.")
	}
	for _, p := range f.Passages {
		place := fmt.Sprintf("%s:%d", p.Path, p.Line)
		if p.Page > 0 {
			place = fmt.Sprintf("%s, page %d", p.Path, p.Page)
		}
		parts = append(parts, "== "+place+"\n"+p.Text)
	}
	var skipped []string
	for _, reason := range slices.Sorted(maps.Keys(f.Skipped)) {
		skipped = append(skipped, fmt.Sprint(f.Skipped[reason], " ", reason))
	}
	summary := fmt.Sprintf("Files searched: %d.", f.Files)
	if skipped != nil {
		summary += " Skipped: " + strings.Join(skipped, "; ") + "."
	}
	for _, folder := range f.Missing {
		summary += "\nNot searched, as it is gone, unreadable or now a link: " + folder
	}
	return strings.Join(append(parts, summary), "\n\n")
}
