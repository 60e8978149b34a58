package textfile

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

const space = " \t"

// Split returns the lines of a text, without their endings.
func Split(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// Join ends each line.
func Join(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// Find returns each index at which the lines hold those sought.
func Find(lines, sought []string) []int {
	return find(lines, sought, func(window []string) bool { return slices.Equal(window, sought) })
}

// FindLoosely is Find that ignores the space at the ends of lines, as long as the indentation differs in one way throughout.
func FindLoosely(lines, sought []string) []int {
	return find(lines, sought, func(window []string) bool {
		return slices.EqualFunc(window, sought, alike) && reindenter(sought, window) != nil
	})
}

func find(lines, sought []string, fits func(window []string) bool) (found []int) {
	for i := 0; i+len(sought) <= len(lines); i++ {
		if fits(lines[i : i+len(sought)]) {
			found = append(found, i)
		}
	}
	return found
}

func alike(a, b string) bool { return strings.Trim(a, space) == strings.Trim(b, space) }

// Change replaces whole lines that Find or FindLoosely found at that index.
type Change struct {
	At       int
	Old, New []string
}

// Change returns the file's bytes after changes that are in order and apart. A line that is in both Old and New
// stays as the file has it, and the others are indented to fit.
func (f File) Change(changes []Change) ([]byte, error) {
	lines := Split(f.Text)
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i] + len(line) + 1
	}
	var edits []udiff.Edit
	for _, change := range changes {
		reindent, old := reindenter(change.Old, lines[change.At:]), Join(change.Old)
		for _, edit := range udiff.Lines(old, Join(change.New)) {
			added := Split(edit.New)
			for i, line := range added {
				added[i] = reindent(line)
			}
			start := func(offset int) int { return starts[change.At+strings.Count(old[:offset], "\n")] }
			edits = append(edits, udiff.Edit{Start: start(edit.Start), End: start(edit.End), New: Join(added)})
		}
	}
	return f.splice(edits, starts[len(lines)] > len(f.Text))
}

// reindenter returns what turns the indentation of the quoted lines into that of the actual ones,
// or nil if no one shift and tab width does.
func reindenter(quoted, actual []string) func(line string) string {
	if slices.EqualFunc(quoted, actual[:len(quoted)], func(a, b string) bool { return blank(a) || indent(a) == indent(b) }) {
		return func(line string) string { return line }
	}
	first := slices.IndexFunc(quoted, func(line string) bool { return !blank(line) })
	tabs := slices.ContainsFunc(actual[:len(quoted)], func(line string) bool { return strings.HasPrefix(line, "\t") }) ||
		!slices.ContainsFunc(actual[:len(quoted)], func(line string) bool { return strings.HasPrefix(line, " ") }) &&
			slices.ContainsFunc(quoted, func(line string) bool { return strings.HasPrefix(line, "\t") })
	for _, shifted := range []bool{false, true} {
		for _, width := range []int{4, 2, 8} {
			columns := func(line string) int { return len(indent(line)) + (width-1)*strings.Count(indent(line), "\t") }
			shift := columns(actual[first]) - columns(quoted[first])
			if shift != 0 && !shifted || !slices.EqualFunc(quoted, actual[:len(quoted)], func(a, b string) bool { return blank(a) || columns(a)+shift == columns(b) }) {
				continue
			}
			return func(line string) string {
				wanted, text := max(columns(line)+shift, 0), strings.TrimLeft(line, space)
				switch {
				case text == "":
					return ""
				case tabs:
					return strings.Repeat("\t", wanted/width) + strings.Repeat(" ", wanted%width) + text
				}
				return strings.Repeat(" ", wanted) + text
			}
		}
	}
	return nil
}

func indent(line string) string { return line[:len(line)-len(strings.TrimLeft(line, space))] }
func blank(line string) bool    { return indent(line) == line }
