package textfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// ErrMiss is for a text that is not in the file. Explain says more.
var ErrMiss = errors.New("the text is not in the file")

// Ambiguous holds the indexes of the lines at which a text was found, where one place was wanted.
type Ambiguous []int

func (a Ambiguous) Error() string {
	var numbers []string
	for _, index := range slices.Compact(slices.Clone(a)) {
		if len(numbers) == 20 {
			numbers = append(numbers, "…")
			break
		}
		numbers = append(numbers, strconv.Itoa(index+1))
	}
	return fmt.Sprintf("matches %d places, starting on line %s", len(a), strings.Join(numbers, ", "))
}

// Replaced is a file after a replacement.
type Replaced struct {
	Data []byte
	// Line is the number of the line at which the first of Count matches began.
	Line, Count int
	// Inexact means that the match differed in the space at the ends of its lines.
	Inexact bool
}

// Replace changes the one place that holds old, which is not empty, or all such places.
func (f File) Replace(old, replacement string, all bool) (Replaced, error) {
	old, replacement = f.Normal(old), f.Normal(replacement)
	step := 1 // Matches that overlap are ambiguous too.
	if all {
		step = len(old)
	}
	var edits []udiff.Edit
	var lines Ambiguous
	for from, counted, line := 0, 0, 0; ; {
		i := strings.Index(f.Text[from:], old)
		if i < 0 {
			break
		}
		start := from + i
		line += strings.Count(f.Text[counted:start], "\n")
		edits, lines = append(edits, udiff.Edit{Start: start, End: start + len(old), New: replacement}), append(lines, line)
		from, counted = start+step, start
	}
	switch {
	case len(edits) == 0:
		return f.replaceLines(old, replacement)
	case len(edits) > 1 && !all:
		return Replaced{}, lines
	}
	data, err := f.splice(edits, false)
	return Replaced{Data: data, Line: lines[0] + 1, Count: len(edits)}, err
}

func (f File) replaceLines(old, replacement string) (Replaced, error) {
	if strings.TrimSpace(old) == "" {
		return Replaced{}, ErrMiss
	}
	if !strings.HasSuffix(old, "\n") {
		old, replacement = old+"\n", replacement+"\n"
	} else if replacement != "" && !strings.HasSuffix(replacement, "\n") {
		return Replaced{}, ErrMiss // Joining two lines is no change of whole lines.
	}
	change := Change{Old: Split(old), New: Split(replacement)}
	found := FindLoosely(Split(f.Text), change.Old)
	switch len(found) {
	case 0:
		return Replaced{}, ErrMiss
	case 1:
		change.At = found[0]
		data, err := f.Change([]Change{change})
		return Replaced{Data: data, Line: change.At + 1, Count: 1, Inexact: true}, err
	}
	return Replaced{}, Ambiguous(found)
}
