package acp

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"reins/backends/diffs"
	"reins/backends/paths"
	"reins/backends/rawcall"
	"reins/thread"
)

// rewriteEvery paces the updates of a running call whose output changes other than by growing.
const rewriteEvery = 250 * time.Millisecond

// call is a tool call that has not ended.
type call struct {
	key, parentKey string
	// fields are the latest of each, and wire the same, decoded.
	fields map[string]json.RawMessage
	wire   toolCall
	// shown is the call as last emitted, at shownAt.
	shown   thread.ToolCall
	shownAt time.Time
	// diffs are those that were judged. The file no longer tells them once it has changed.
	diffs []thread.FileDiff
}

func (s *session) keyOf(id string) string {
	if c := s.calls[id]; c != nil && id != "" {
		return c.key
	}
	return ""
}

// merge takes in news of a call.
func (s *session) merge(parent string, news []byte) *call {
	fields := decode[map[string]json.RawMessage](news)
	id := decode[string](fields["toolCallId"])
	c := s.calls[id]
	if c == nil {
		s.closeText(parent)
		c = &call{key: s.newKey(), parentKey: s.keyOf(parent), fields: map[string]json.RawMessage{}}
		s.calls[id], s.turn.unanswered = c, ""
	}
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	maps.Copy(c.fields, fields)
	c.wire = decode[toolCall](c.raw())
	return c
}

func (c *call) raw() []byte {
	data, _ := json.Marshal(c.fields) // They were JSON already.
	return data
}

// show emits a call as it now stands.
func (s *session) show(c *call) {
	item := thread.Item{Kind: thread.ItemTool, Call: new(s.normalize(c))}
	now := item.Call
	if now.Outcome == thread.OutcomeRunning {
		same := now.Title == c.shown.Title && now.Input == c.shown.Input && !c.shownAt.IsZero()
		if more, grew := strings.CutPrefix(now.Output, c.shown.Output); same && grew {
			c.shown.Output = now.Output
			s.emit(thread.TextAdded{Key: c.key, Text: more})
			return
		} else if same && time.Since(c.shownAt) < rewriteEvery {
			return
		}
	} else {
		delete(s.calls, c.wire.ToolCallID)
		if s.turn.stopped() && (now.Outcome == thread.OutcomeFailed || now.Kind == thread.ToolShell) && now.ExitCode == nil {
			now.Outcome = thread.OutcomeInterrupted
		}
		item.Attachments = s.keepImages(c)
	}
	c.shown, c.shownAt, item.Raw = *now, time.Now(), rawcall.Bounded(c.raw())
	s.emit(thread.ItemChanged{Key: c.key, ParentKey: c.parentKey, Item: item})
}

// keepImages moves a result's images to attachments.
func (s *session) keepImages(c *call) (images []thread.Attachment) {
	for _, content := range c.wire.Content {
		if content.Content.Type != "image" {
			continue
		}
		delete(c.fields, "content")
		if image, err := s.host.Keep("image", content.Content.Data); err == nil {
			images = append(images, image)
		}
	}
	return images
}

var (
	toolKinds = map[string]thread.ToolKind{
		"execute": thread.ToolShell, "read": thread.ToolRead, "search": thread.ToolSearch, "fetch": thread.ToolWeb,
		"edit": thread.ToolEdit, "delete": thread.ToolEdit, "move": thread.ToolEdit,
	}
	outcomes = map[string]thread.Outcome{"completed": thread.OutcomeOK, "failed": thread.OutcomeFailed}
)

func (s *session) normalize(c *call) thread.ToolCall {
	wire, dir := c.wire, s.launch.Dir
	input := decode[struct{ Command, Description, Workdir, Cwd, URL string }](wire.RawInput)
	call := thread.ToolCall{
		Kind: cmp.Or(toolKinds[wire.Kind], thread.ToolOther), Name: cmp.Or(wire.Name, wire.Kind, "tool"), Title: cmp.Or(wire.Title, wire.Name),
		Description: input.Description, Input: string(wire.RawInput), Outcome: cmp.Or(outcomes[wire.Status], thread.OutcomeRunning),
	}
	var texts []string
	for _, content := range wire.Content {
		if content.Type == "diff" && c.diffs == nil {
			call.Diffs = append(call.Diffs, content.diff(dir))
		} else if content.Content.Text != "" {
			texts = append(texts, content.Content.Text)
		}
	}
	call.Output = strings.Join(texts, "\n")
	for _, location := range wire.Locations {
		call.Paths = append(call.Paths, paths.Absolute(dir, location.Path))
	}
	switch call.Kind {
	case thread.ToolShell:
		call.Title, call.Paths = cmp.Or(input.Command, call.Title), nil
		if folder := paths.Absolute(dir, cmp.Or(input.Workdir, input.Cwd)); folder != dir {
			call.Dir = folder
		}
		if call.ExitCode = decode[struct{ Metadata struct{ Exit *int } }](wire.RawOutput).Metadata.Exit; call.ExitCode != nil && *call.ExitCode != 0 {
			call.Outcome = thread.OutcomeFailed
		}
	case thread.ToolWeb:
		call.URL, call.Title = input.URL, cmp.Or(input.URL, call.Title)
	}
	if call.Diffs == nil {
		call.Diffs = slices.Clone(c.diffs)
	}
	s.preset.refine(&call, wire, c.shown, dir)
	if wire.Status == "pending" { // What comes before a call has run is no output.
		call.Description, call.Output = cmp.Or(call.Description, call.Output), ""
	}
	c.diffs = slices.Clone(call.Diffs)
	for _, diff := range call.Diffs {
		for _, path := range []string{diff.Path, diff.MovedTo} {
			if path != "" && !slices.Contains(call.Paths, path) {
				call.Paths = append(call.Paths, path)
			}
		}
	}
	if len(call.Paths) > 0 && (call.Kind == thread.ToolRead || call.Kind == thread.ToolEdit) {
		call.Title = call.Paths[0]
	}
	return call
}

func (c toolContent) diff(dir string) thread.FileDiff {
	path := paths.Absolute(dir, c.Path)
	if c.OldText == nil || *c.OldText == "" {
		return diffs.Between(path, thread.FileAdded, "", c.NewText)
	}
	return diffs.Between(path, thread.FileUpdated, *c.OldText, c.NewText)
}
