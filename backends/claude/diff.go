package claude

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"reins/backends/configfiles"
	"reins/backends/diffs"
	"reins/thread"
)

// previewEdit works out what an edit would change, since the harness tells that only afterwards.
func previewEdit(name, path string, input object) thread.FileDiff {
	if name == "NotebookEdit" {
		return diffs.Between(path, thread.FileUpdated, cellSource(path, input), asLines(input.text("new_source")))
	}
	before, err := configfiles.Read(path)
	if content := input.text("content"); name == "Write" {
		if strings.HasPrefix(before, byteOrderMark) { // The harness keeps it.
			content = byteOrderMark + strings.TrimPrefix(content, byteOrderMark)
		}
		return diffs.Overwrite(path, content)
	}
	change := thread.FileUpdated
	if errors.Is(err, fs.ErrNotExist) {
		change = thread.FileAdded
	}
	before = strings.ReplaceAll(before, "\r\n", "\n") // The harness matches without the CRs, and keeps them.
	from, to := input.text("old_string"), input.text("new_string")
	if !strings.Contains(before, from) {
		// The harness also matches loosely, such as straight quotes for curly ones.
		return diffs.Between(path, change, asLines(from), asLines(to))
	}
	all := input["replace_all"]
	return diffs.Between(path, change, before, replace(before, from, to, all == true || all == "true"))
}

func replace(text, from, to string, all bool) string {
	if all && from != "" {
		return strings.ReplaceAll(text, from, to)
	}
	// Deleting a text takes its line end too.
	if to == "" && from != "" && !strings.HasSuffix(from, "\n") && strings.Contains(text, from+"\n") {
		from += "\n"
	}
	return strings.Replace(text, from, to, 1)
}

// appliedEdit is what an edit of an existing file did. The harness's own patch
// comes last, because it shows tabs as spaces.
func appliedEdit(path string, result toolResult) (diff thread.FileDiff, known bool) {
	switch before := result.Original; {
	case len(result.Patch) == 0:
		return diff, false
	case before != nil && result.OldText == "":
		change := thread.FileUpdated
		if *before == "" {
			change = thread.FileAdded
		}
		return diffs.Between(path, change, *before, result.NewText+result.Content.text()), true
	case before != nil && strings.Contains(*before, result.OldText):
		return diffs.Between(path, thread.FileUpdated, *before, replace(*before, result.OldText, result.NewText, result.ReplaceAll)), true
	default:
		return diffs.FromHunks(path, thread.FileUpdated, patchOf(result.Patch)), true
	}
}

// cellSource is the text of the notebook cell that an edit replaces or deletes.
func cellSource(path string, input object) string {
	var notebook struct {
		Cells []struct {
			ID     string   `json:"id"`
			Source []string `json:"source"`
		} `json:"cells"`
	}
	text, err := configfiles.Read(path)
	if err != nil || input.text("edit_mode") == "insert" || !decode([]byte(text), &notebook) {
		return ""
	}
	for i, cell := range notebook.Cells {
		if id := input.text("cell_id"); id == cell.ID || id == fmt.Sprintf("cell-%d", i) {
			return asLines(strings.Join(cell.Source, ""))
		}
	}
	return ""
}

func asLines(text string) string {
	if text == "" {
		return ""
	}
	return strings.TrimSuffix(text, "\n") + "\n"
}

type hunk struct {
	OldStart int      `json:"oldStart"`
	OldLines int      `json:"oldLines"`
	NewStart int      `json:"newStart"`
	NewLines int      `json:"newLines"`
	Lines    []string `json:"lines"`
}

func patchOf(hunks []hunk) string {
	var patch strings.Builder
	for _, h := range hunks {
		fmt.Fprintf(&patch, "@@ -%d,%d +%d,%d @@\n", h.OldStart, h.OldLines, h.NewStart, h.NewLines)
		for _, line := range h.Lines {
			patch.WriteString(line + "\n")
		}
	}
	return patch.String()
}
