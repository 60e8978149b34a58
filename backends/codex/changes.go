package codex

import (
	"slices"
	"strings"

	"reins/backends/diffs"
	"reins/thread"
)

// fileChange is Codex's account of a patch: hunks for an update, else the file's whole content.
type fileChange struct {
	Path, Diff string
	Kind       struct {
		Type     string
		MovePath string `json:"move_path"`
	}
}

// withDiffs makes a call the edit of those files. Paths are sorted, as Codex reports them in an order of its own.
func withDiffs(tool thread.ToolCall, changes []thread.FileDiff) thread.ToolCall {
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
		if change.MovedTo != "" {
			paths = append(paths, change.MovedTo)
		}
	}
	slices.Sort(paths)
	tool.Kind, tool.Name, tool.Dir, tool.Diffs, tool.Paths = thread.ToolEdit, patchTool, "", changes, slices.Compact(paths)
	if len(changes) > 0 {
		tool.Title = slices.MinFunc(changes, func(a, b thread.FileDiff) int { return strings.Compare(a.Path, b.Path) }).Path
	}
	return tool
}

// withChanges replaces our reading of a patch with Codex's.
func withChanges(tool thread.ToolCall, changes []fileChange) thread.ToolCall {
	var read []thread.FileDiff
	for _, change := range changes {
		if change.Path != "" {
			read = append(read, change.diff(tool.Diffs))
		}
	}
	if len(read) == 0 {
		return tool
	}
	return withDiffs(tool, read)
}

func (c fileChange) diff(ours []thread.FileDiff) thread.FileDiff {
	switch c.Kind.Type {
	case "add":
		// Codex does not say what an added file overwrites.
		if i := slices.IndexFunc(ours, func(d thread.FileDiff) bool { return d.Path == c.Path && d.Change == thread.FileUpdated }); i >= 0 {
			return ours[i]
		}
		return diffs.Between(c.Path, thread.FileAdded, "", c.Diff)
	case "delete":
		return diffs.Between(c.Path, thread.FileDeleted, c.Diff, "")
	}
	diff := diffs.FromHunks(c.Path, thread.FileUpdated, strings.TrimSuffix(c.Diff, "\n\nMoved to: "+c.Kind.MovePath))
	diff.MovedTo = c.Kind.MovePath
	return diff
}
