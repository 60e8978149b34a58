// Package patch reads and applies the patch format that OpenAI's models are trained on. It does no I/O.
package patch

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reins/backends/native/tools/files/textfile"
	"reins/thread"
)

// Section is the part of a patch that is about one file.
type Section struct {
	Change        thread.FileChange
	Path, MovedTo string
	// Hunks of an added file are one, with no Old.
	Hunks []Hunk
}

// Hunk replaces whole lines. Old and New both include the context, and end each line.
type Hunk struct {
	// Anchors are lines, each after the last, that lead to the place.
	Anchors  []string
	Old, New string
	AtEnd    bool
}

var headers = map[string]thread.FileChange{"*** Add File": thread.FileAdded, "*** Update File": thread.FileUpdated, "*** Delete File": thread.FileDeleted}

// Parse ignores what is around the envelope, such as a code fence.
func Parse(patch string) (sections []Section, err error) {
	lines := textfile.Split(strings.ReplaceAll(patch, "\r\n", "\n"))
	begin := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "*** Begin Patch" })
	end := len(lines) - 1
	for end > begin && strings.TrimSpace(lines[end]) != "*** End Patch" {
		end--
	}
	if begin < 0 || end <= begin {
		return nil, errors.New("a patch starts with the line *** Begin Patch and ends with the line *** End Patch")
	}
	for at := begin + 1; at < end; {
		name, path, _ := strings.Cut(strings.TrimSpace(lines[at]), ":")
		section := Section{Change: headers[name], Path: strings.TrimSpace(path)}
		if at++; name == "" {
			continue
		}
		if section.Change == "" || section.Path == "" {
			return nil, fmt.Errorf("line %d of the patch should be *** Add File: PATH, *** Update File: PATH or *** Delete File: PATH, but is: %s", at, textfile.Cut(lines[at-1], 200))
		}
		if to, found := strings.CutPrefix(lines[at], "*** Move to:"); found && section.Change == thread.FileUpdated {
			section.MovedTo, at = strings.TrimSpace(to), at+1
		}
		from := at
		for at < end && (!strings.HasPrefix(lines[at], "***") || strings.TrimSpace(lines[at]) == endOfFile) {
			at++
		}
		if err := section.read(lines[from:at], from+1); err != nil {
			return nil, err
		}
		sections = append(sections, section)
	}
	if len(sections) == 0 {
		return nil, errors.New("the patch names no file")
	}
	return sections, nil
}

const endOfFile = "*** End of File"

// read takes the lines after the header. The first has that number in the patch.
func (s *Section) read(lines []string, number int) error {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	var hunk Hunk
	var old, replacement []string
	flush := func() {
		if len(old)+len(replacement) > 0 || s.Change == thread.FileAdded {
			hunk.Old, hunk.New = textfile.Join(old), textfile.Join(replacement)
			s.Hunks = append(s.Hunks, hunk)
			hunk, old, replacement = Hunk{}, nil, nil
		}
	}
	updates := s.Change == thread.FileUpdated
	for i, line := range lines {
		switch {
		case s.Change == thread.FileDeleted:
			return fmt.Errorf("line %d of the patch: no lines follow *** Delete File", number+i)
		case strings.HasPrefix(line, "+"):
			replacement = append(replacement, line[1:])
		case strings.TrimSpace(line) == endOfFile && line[0] == '*':
			hunk.AtEnd = true
		case !updates && line == "":
			replacement = append(replacement, "")
		case !updates:
			return fmt.Errorf("line %d of the patch must start with +, like every line of an added file", number+i)
		case strings.HasPrefix(line, "@@"):
			flush()
			if anchor := anchorOf(line); anchor != "" {
				hunk.Anchors = append(hunk.Anchors, anchor)
			}
		case line == "" && len(old)+len(replacement) == 0:
		case line == "" || line[0] == ' ':
			line = strings.TrimPrefix(line, " ")
			old, replacement = append(old, line), append(replacement, line)
		case line[0] == '-':
			old = append(old, line[1:])
		default:
			return fmt.Errorf("line %d of the patch must start with a space, -, + or @@, but is: %s", number+i, textfile.Cut(line, 200))
		}
	}
	if flush(); updates && len(s.Hunks) == 0 && s.MovedTo == "" {
		return fmt.Errorf("the patch has no hunk for %s", s.Path)
	}
	return nil
}

// anchorOf drops the line numbers of a unified diff, which models add out of habit.
func anchorOf(line string) string {
	if strings.HasPrefix(line, "@@ -") {
		line = regexp.MustCompile(`^@@ -[\d,]+ \+[\d,]+ `).ReplaceAllString(line, "")
	}
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(line, "@@")), "@@"))
}
