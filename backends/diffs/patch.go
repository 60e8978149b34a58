package diffs

import (
	"slices"
	"strings"

	"reins/thread"
)

var patchHeader = thread.Pattern(`^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$`)

// section is the part of a patch that is about one file.
type section struct {
	action, path, movedTo string
	lines                 []string
}

// ParsePatch reads the format of OpenAI's apply_patch tool, and works out what it would do to the files as they are.
func ParsePatch(patch string, resolve func(string) string) []thread.FileDiff {
	return parse(patch, resolve, (*section).diff)
}

// PastPatch is ParsePatch for files that have changed since.
func PastPatch(patch string, resolve func(string) string) []thread.FileDiff {
	return parse(patch, resolve, (*section).asWritten)
}

// parse allows space around a header, as Codex does, except in an update, where a leading space marks context.
func parse(patch string, resolve func(string) string, diff func(*section) thread.FileDiff) (changes []thread.FileDiff) {
	var sections []*section
	current := &section{}
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		switch header := patchHeader().FindStringSubmatch(strings.TrimSpace(line)); {
		case current.action == "Update File" && strings.HasPrefix(line, " "):
			current.lines = append(current.lines, line)
		case header != nil && header[1] == "Move to":
			current.movedTo = resolve(header[2])
		case header != nil:
			current = &section{action: header[1], path: resolve(header[2])}
			sections = append(sections, current)
		case line == "*** End Patch":
			current = &section{}
		case !strings.HasPrefix(line, "***"):
			current.lines = append(current.lines, line)
		}
	}
	for _, section := range sections {
		change := diff(section)
		change.MovedTo = section.movedTo
		changes = append(changes, change)
	}
	return changes
}

func (s *section) diff() thread.FileDiff {
	switch s.action {
	case "Delete File":
		diff := Overwrite(s.path, "")
		diff.Change = thread.FileDeleted
		return diff
	case "Add File": // Codex overwrites one that exists.
		_, after := sides(s.lines)
		return Overwrite(s.path, joinLines(after))
	}
	before, isText := Text(s.path)
	before = strings.ReplaceAll(before, "\r\n", "\n") // Codex matches without the CRs, and keeps them.
	if after, ok := applyHunks(before, s.lines); ok && isText {
		return Between(s.path, thread.FileUpdated, before, after)
	}
	return s.asWritten() // The hunks do not fit exactly.
}

var sectionChanges = map[string]thread.FileChange{"Add File": thread.FileAdded, "Update File": thread.FileUpdated, "Delete File": thread.FileDeleted}

// asWritten is the change as far as the patch alone tells, with no true line numbers.
func (s *section) asWritten() thread.FileDiff {
	var hunks strings.Builder
	for _, h := range splitHunks(s.lines) {
		old, replacement := sides(h.lines)
		hunks.WriteString(Between(s.path, thread.FileUpdated, joinLines(old), joinLines(replacement)).Patch)
	}
	return FromHunks(s.path, sectionChanges[s.action], hunks.String())
}

// hunk is a change to be found after the line that its anchor quotes.
type hunk struct {
	anchor string
	lines  []string
}

func splitHunks(lines []string) (hunks []hunk) {
	for _, line := range lines {
		if anchor, found := strings.CutPrefix(line, "@@"); found {
			hunks = append(hunks, hunk{anchor: strings.TrimSpace(anchor)})
			continue
		}
		if len(hunks) == 0 {
			hunks = append(hunks, hunk{})
		}
		hunks[len(hunks)-1].lines = append(hunks[len(hunks)-1].lines, line)
	}
	return hunks
}

func sides(lines []string) (old, replacement []string) {
	for _, line := range lines {
		content := line[min(1, len(line)):]
		if !strings.HasPrefix(line, "+") {
			old = append(old, content)
		}
		if !strings.HasPrefix(line, "-") {
			replacement = append(replacement, content)
		}
	}
	return old, replacement
}

func applyHunks(before string, patch []string) (after string, ok bool) {
	lines, from := strings.Split(strings.TrimSuffix(before, "\n"), "\n"), 0
	for _, h := range splitHunks(patch) {
		if h.anchor != "" {
			from += 1 + slices.IndexFunc(lines[from:], func(line string) bool { return strings.TrimSpace(line) == h.anchor })
		}
		old, replacement := sides(h.lines)
		if len(old) == 0 {
			lines = append(lines, replacement...)
			continue
		}
		for from+len(old) <= len(lines) && !slices.Equal(lines[from:from+len(old)], old) {
			from++
		}
		if from+len(old) > len(lines) {
			return "", false
		}
		lines = slices.Replace(lines, from, from+len(old), replacement...)
		from += len(replacement)
	}
	return joinLines(lines), true
}

func joinLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}
