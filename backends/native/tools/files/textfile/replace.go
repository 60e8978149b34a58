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

// Replace changes the one place that holds old, which is not empty, or all such places. Of several matches, one that cuts
// into a secret does not count, since the model cannot see it. Secrets gives their starts and ends, in order.
func (f File) Replace(old, replacement string, all bool, secrets func(text string) [][2]int) (Replaced, error) {
	old, replacement = f.Normal(old), f.Normal(replacement)
	step := 1 // Matches that overlap are ambiguous too.
	if all {
		step = len(old)
	}
	var edits []udiff.Edit
	for from := 0; ; {
		i := strings.Index(f.Text[from:], old)
		if i < 0 {
			break
		}
		edits = append(edits, udiff.Edit{Start: from + i, End: from + i + len(old), New: replacement})
		from += i + step
	}
	if len(edits) > 1 || all {
		hidden := secrets(f.Text)
		within := func(at int) bool {
			i, _ := slices.BinarySearchFunc(hidden, at, func(secret [2]int, at int) int { return secret[0] - at })
			return i > 0 && at < hidden[i-1][1]
		}
		edits = slices.DeleteFunc(edits, func(edit udiff.Edit) bool { return within(edit.Start) || within(edit.End) })
	}
	var lines Ambiguous
	counted, line := 0, 0
	for _, edit := range edits {
		line, counted = line+strings.Count(f.Text[counted:edit.Start], "\n"), edit.Start
		lines = append(lines, line)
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
