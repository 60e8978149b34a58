package patch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"reins/backends/native/tools/files/textfile"
)

// ErrAnchor is for a hunk whose @@ line is not in the file.
var ErrAnchor = errors.New("has an @@ line that is not in the file")

// Failure is why the hunk with that index has no one place: textfile.ErrMiss, textfile.Ambiguous, ErrAnchor or an overlap.
type Failure struct {
	Hunk  int
	Cause error
}

func (f *Failure) Error() string { return fmt.Sprintf("hunk %d %v", f.Hunk+1, f.Cause) }
func (f *Failure) Unwrap() error { return f.Cause }

// Apply returns the file's bytes after all the hunks, and whether one matched only if space is ignored.
func Apply(file textfile.File, hunks []Hunk) (data []byte, inexact bool, err error) {
	lines := textfile.Split(file.Text)
	changes, places := make([]textfile.Change, len(hunks)), make([][]int, len(hunks))
	for i, hunk := range hunks {
		changes[i] = textfile.Change{Old: textfile.Split(hunk.Old), New: textfile.Split(hunk.New)}
		places[i], err = hunk.places(lines, changes[i].Old, textfile.Find)
		if errors.Is(err, textfile.ErrMiss) && strings.TrimSpace(hunk.Old) != "" {
			places[i], err = hunk.places(lines, changes[i].Old, textfile.FindLoosely)
			inexact = true
		}
		if err != nil {
			return nil, false, &Failure{i, err}
		}
	}
	if ordered := inOrder(places, changes); ordered != nil {
		places = ordered
	}
	for i := range changes {
		if len(places[i]) > 1 {
			return nil, false, &Failure{i, textfile.Ambiguous(places[i])}
		}
		changes[i].At = places[i][0]
		for k, other := range changes[:i] {
			if other.At < changes[i].At+len(changes[i].Old) && changes[i].At < other.At+len(other.Old) {
				return nil, false, &Failure{i, fmt.Errorf("overlaps hunk %d: make them one", k+1)}
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b textfile.Change) int {
		return 2*(a.At-b.At) + min(len(a.Old), 1) - min(len(b.Old), 1) // What is only inserted comes first.
	})
	data, err = file.Change(changes)
	return data, inexact, err
}

// places returns each index at which the hunk could be meant, in order. Of those after an anchor, only the first is.
func (h Hunk) places(lines, old []string, find func(lines, sought []string) []int) ([]int, error) {
	found := find(lines, old)
	if h.AtEnd || len(old) == 0 && len(h.Anchors) == 0 {
		found = slices.DeleteFunc(found, func(at int) bool { return at+len(old) != len(lines) })
	}
	var anchors []int
	for i, anchor := range h.Anchors {
		next := anchored(lines, anchor)
		if i > 0 {
			next = firstFrom(next, anchors, 1)
		}
		if anchors = next; len(anchors) == 0 {
			return nil, ErrAnchor
		}
	}
	switch {
	case anchors == nil:
	case len(old) > 0 && strings.Contains(old[0], h.Anchors[len(h.Anchors)-1]): // The context repeats the anchor.
		found = firstFrom(found, anchors, 0)
	default:
		found = firstFrom(found, anchors, 1)
	}
	if len(found) == 0 {
		return nil, textfile.ErrMiss
	}
	return found, nil
}

// anchored finds the lines that an anchor quotes: whole, or else in part.
func anchored(lines []string, anchor string) (found []int) {
	if found = textfile.FindLoosely(lines, []string{anchor}); len(found) > 0 {
		return found
	}
	for i, line := range lines {
		if strings.Contains(line, anchor) {
			found = append(found, i)
		}
	}
	return found
}

// firstFrom keeps the places that are the first at least gap lines after some start.
func firstFrom(places, starts []int, gap int) (first []int) {
	for _, start := range starts {
		if i, _ := slices.BinarySearch(places, start+gap); i < len(places) {
			first = append(first, places[i])
		}
	}
	return slices.Compact(first)
}

// inOrder keeps the places at which each hunk lies between its neighbours, or returns nil if the hunks are out of order.
func inOrder(places [][]int, changes []textfile.Change) [][]int {
	kept, from := slices.Clone(places), 0
	for i := range kept {
		first, _ := slices.BinarySearch(kept[i], from)
		if kept[i] = kept[i][first:]; len(kept[i]) == 0 {
			return nil
		}
		from = kept[i][0] + len(changes[i].Old)
	}
	for i := len(kept) - 2; i >= 0; i-- {
		end, _ := slices.BinarySearch(kept[i], slices.Max(kept[i+1])-len(changes[i].Old)+1)
		kept[i] = kept[i][:end]
	}
	return kept
}
