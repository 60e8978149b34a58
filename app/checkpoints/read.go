package checkpoints

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"reins/app/checkpoints/pack"
	"reins/app/checkpoints/scan"
	"reins/thread"
)

// The modes that a file can have.
const (
	ModeFile       = scan.ModeFile
	ModeExecutable = scan.ModeExecutable
	ModeLink       = scan.ModeLink
)

// Entry is a file in a checkpoint; zero if there is none. A link's content is its target.
type Entry struct {
	Mode uint32
	Blob string
	Size int64
}

// Change is a file that differs between two checkpoints.
type Change struct {
	Path     string
	Old, New Entry
	// Unsaved means that the side which lacks the file skipped it, so it may not have been added or deleted at all.
	Unsaved bool
}

// check refuses what is not the whole name of an object, before git can take it for anything else.
func check[Name ~string](names ...Name) error {
	for _, name := range names {
		if _, ok := pack.ParseID(string(name)); !ok {
			return thread.Invalidf("`%s` does not name a checkpoint or a saved file.", name)
		}
	}
	return nil
}

func (s *Store) ask(ctx context.Context, t thread.Thread, input string, args ...string) (string, error) {
	g := s.git(s.repository(t.Project))
	if input != "" {
		g.Stdin = strings.NewReader(input)
	}
	output, err := g.Read(ctx, args...)
	return string(output), err
}

// Read returns the content of a saved file.
func (s *Store) Read(ctx context.Context, t thread.Thread, blob string) ([]byte, error) {
	if err := check(blob); err != nil {
		return nil, err
	}
	return s.git(s.repository(t.Project)).Read(ctx, "cat-file", "blob", blob)
}

// Skipped returns what a checkpoint left out, sorted by path. The caller must not change it.
func (s *Store) Skipped(ctx context.Context, t thread.Thread, checkpoint thread.Checkpoint) ([]Skip, error) {
	if err := check(checkpoint); err != nil {
		return nil, err
	}
	m := s.repository(t.Project).wake()
	if skipped, ok := m.recall(checkpoint); ok {
		return skipped, nil
	}
	object, err := s.ask(ctx, t, "", "cat-file", "-p", string(checkpoint))
	if err != nil {
		return nil, err
	}
	skipped := parseSkipped(object)
	m.note(checkpoint, skipped)
	return skipped, nil
}

// Diff lists the files that differ between two checkpoints, sorted by path. A renamed file is one deleted and one added.
func (s *Store) Diff(ctx context.Context, t thread.Thread, from, to thread.Checkpoint) ([]Change, error) {
	if err := check(from, to); err != nil || from == to {
		return nil, err
	}
	output, err := s.ask(ctx, t, "", "diff-tree", "-r", "-z", "--no-renames", string(from), string(to))
	if err != nil || output == "" {
		return nil, err
	}
	before, beforeErr := s.Skipped(ctx, t, from)
	after, afterErr := s.Skipped(ctx, t, to)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	var changes []Change
	for fields := strings.Split(output, "\x00"); len(fields) > 2; fields = fields[2:] {
		facts := strings.Fields(fields[0][1:])
		change := Change{Path: fields[1], Old: entryOf(facts[0], facts[2]), New: entryOf(facts[1], facts[3])}
		_, unsavedBefore := Covering(before, change.Path)
		_, unsavedAfter := Covering(after, change.Path)
		change.Unsaved = unsavedBefore || unsavedAfter
		changes = append(changes, change)
	}
	return changes, s.measure(ctx, t, changes)
}

func entryOf(mode, blob string) Entry {
	if bits, _ := strconv.ParseUint(mode, 8, 32); bits != 0 {
		return Entry{Mode: uint32(bits), Blob: blob}
	}
	return Entry{}
}

// measure fills in the sizes.
func (s *Store) measure(ctx context.Context, t thread.Thread, changes []Change) error {
	var entries []*Entry
	var input strings.Builder
	for i := range changes {
		for _, entry := range []*Entry{&changes[i].Old, &changes[i].New} {
			if entry.Blob != "" {
				entries = append(entries, entry)
				input.WriteString(entry.Blob + "\n")
			}
		}
	}
	output, err := s.ask(ctx, t, input.String(), "cat-file", "--buffer", "--batch-check=%(objectsize)")
	for size := range strings.Lines(output) {
		entries[0].Size, _ = strconv.ParseInt(strings.TrimSpace(size), 10, 64) // Reading a missing object says so.
		entries = entries[1:]
	}
	return err
}
