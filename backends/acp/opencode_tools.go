package acp

import (
	"cmp"
	"strings"

	"reins/backends/diffs"
	"reins/backends/paths"
	"reins/thread"
)

func (openCode) refine(call *thread.ToolCall, wire toolCall, _ thread.ToolCall, dir string) {
	input := decode[struct {
		FilePath, Path, Pattern, Query, Name     string
		Content, OldString, NewString, PatchText string
		ReplaceAll                               bool
	}](wire.RawInput)
	file := paths.Absolute(dir, input.FilePath)
	if decode[struct{ Refused bool }](wire.Meta).Refused {
		call.Outcome, call.DecidedBy, call.Reason = thread.OutcomeDenied, thread.ByHarness, "OpenCode's own configuration denies it."
	}
	switch wire.Name {
	case "read", "lsp":
		call.Kind, call.Paths = thread.ToolRead, []string{file}
	case "grep", "glob": // A pattern only filters what is below the path.
		call.Kind, call.Title, call.Paths = thread.ToolSearch, input.Pattern, []string{paths.Absolute(dir, input.Path)}
	case "skill": // It loads text, and runs nothing.
		call.Kind, call.Title, call.Paths = thread.ToolSearch, input.Name, []string{dir}
	case "websearch":
		call.Kind, call.Title = thread.ToolWeb, input.Query
	case "task":
		call.Kind, call.Title, call.Description = thread.ToolAgent, cmp.Or(call.Description, call.Title), ""
	case "write", "edit", "apply_patch":
		call.Kind = thread.ToolEdit
		switch {
		case call.Diffs != nil:
		case wire.Name == "apply_patch":
			call.Diffs = diffs.ParsePatch(input.PatchText, func(path string) string { return paths.Absolute(dir, path) })
		case wire.Name == "write" || input.OldString == "":
			call.Diffs = []thread.FileDiff{diffs.Overwrite(file, input.Content+input.NewString)}
		default:
			call.Diffs = []thread.FileDiff{replacement(file, input.OldString, input.NewString, input.ReplaceAll)}
		}
	default:
		if wire.Kind == "mcp" {
			call.Kind = thread.ToolMCP
		}
	}
}

// replacement shows the bare texts if the file does not hold the old one exactly.
func replacement(path, old, replaced string, all bool) thread.FileDiff {
	before, _ := diffs.Text(path)
	if !strings.Contains(before, old) {
		return diffs.Between(path, thread.FileUpdated, old+"\n", replaced+"\n")
	}
	times := 1
	if all {
		times = -1
	}
	return diffs.Between(path, thread.FileUpdated, before, strings.Replace(before, old, replaced, times))
}
