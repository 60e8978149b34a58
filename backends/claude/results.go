package claude

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reins/thread"
)

type resultMeta struct {
	ID string `json:"id"`
	// NotRun says why the call did not run, or did not run to its end.
	NotRun    string `json:"non_execution_kind"`
	RefusedBy string `json:"refused_by"`
	Ended     string `json:"call_ended"`
}

// toolResult holds the fields of every tool's structured result that we use.
type toolResult struct {
	Stdout         *string `json:"stdout"`
	Stderr         string  `json:"stderr"`
	Interrupted    bool    `json:"interrupted"`
	IsImage        bool    `json:"isImage"`
	OutputPath     string  `json:"persistedOutputPath"`
	Interpretation string  `json:"returnCodeInterpretation"`
	BackgroundTask string  `json:"backgroundTaskId"`
	Status         string  `json:"status"`
	Content        content `json:"content"`
	Patch          []hunk  `json:"structuredPatch"`
	Original       *string `json:"originalFile"`
	OldText        string  `json:"oldString"`
	NewText        string  `json:"newString"`
	ReplaceAll     bool    `json:"replaceAll"`
	File           struct {
		Content string `json:"content"`
	} `json:"file"`
	Task struct {
		ID string `json:"id"`
	} `json:"task"`
	Success *bool `json:"success"`
}

func (s *session) onToolResult(e *event, block block) {
	c := s.calls[block.ToolUseID]
	if c == nil {
		return
	}
	c.result = e.line
	var result toolResult
	decode(e.ToolResult, &result)
	var meta resultMeta
	if i := slices.IndexFunc(e.ToolResultMeta, func(m resultMeta) bool { return m.ID == c.key }); i >= 0 {
		meta = e.ToolResultMeta[i]
	}
	switch {
	case block.IsError:
		s.finish(c, c.fail(block.Content.text(), meta))
	case c.Background:
	case result.BackgroundTask != "" || result.Status == "async_launched":
		c.Background = true
		s.show(c)
	default:
		s.keepBooks(c, result)
		images := s.keepImages(c, block.Content)
		s.finish(c, c.succeed(block.Content.text(), result), images...)
	}
}

var exitCodeLine = thread.Pattern(`^Exit code (\d+)\n?`)

// fail takes an error result and tells a denied or stopped call from a failed one.
func (c *call) fail(text string, meta resultMeta) thread.Outcome {
	text = strings.TrimSuffix(strings.TrimPrefix(text, "<tool_use_error>"), "</tool_use_error>")
	switch {
	case c.refused != "":
		return c.refused
	case strings.HasPrefix(meta.Ended, "stopped"), slices.Contains([]string{"user-rejected", "interrupted", "cancelled"}, meta.NotRun):
		return thread.OutcomeInterrupted
	case meta.RefusedBy != "", meta.NotRun == "permission-rule":
		c.DecidedBy, c.Reason = thread.ByHarness, text
		return thread.OutcomeDenied
	}
	c.Output = text
	if c.Kind == thread.ToolShell {
		c.Output, c.ExitCode = exitCodeLine().ReplaceAllString(text, ""), exitCodeIn(text, exitCodeLine())
	}
	return thread.OutcomeFailed
}

// exitCodeIn finds an exit code, which the harness gives only in words.
func exitCodeIn(text string, words *regexp.Regexp) *int {
	if match := words.FindStringSubmatch(text); match != nil {
		if code, err := strconv.Atoi(match[1]); err == nil {
			return &code
		}
	}
	return nil
}

// succeed prefers the structured result to the text, which is wrapped in notes to the model.
func (c *call) succeed(text string, result toolResult) thread.Outcome {
	c.Output = text
	switch c.Kind {
	case thread.ToolShell:
		if result.Stdout != nil && !result.IsImage {
			c.Output = cmp.Or(readOutput(result.OutputPath), strings.Trim(*result.Stdout+"\n"+result.Stderr, "\n"))
		}
		if result.Interrupted {
			return thread.OutcomeInterrupted
		}
		// The harness explains an exit code that it takes for harmless, such as grep's 1, but does not give it.
		if result.Interpretation == "" {
			c.ExitCode = new(0)
		}
	case thread.ToolRead:
		c.Output = cmp.Or(result.File.Content, text)
	case thread.ToolAgent:
		c.Output = cmp.Or(result.Content.text(), text)
	case thread.ToolEdit:
		c.Output = ""
		// The harness's account of a Write hides that it changed the line ends.
		asPreviewed := c.Name == "Write" && c.Diffs != nil && strings.TrimPrefix(result.Content.text(), byteOrderMark) == c.input.text("content")
		if diff, known := appliedEdit(c.Paths[0], result); known && !asPreviewed {
			c.Diffs = []thread.FileDiff{diff}
		}
	}
	return thread.OutcomeOK
}

func (s *session) keepImages(c *call, blocks content) (images []thread.Attachment) {
	name := c.Name
	if len(c.Paths) > 0 {
		name = c.Paths[0]
	}
	for _, block := range blocks {
		if block.Type != "image" || c.hidden {
			continue
		}
		var image thread.Attachment
		data, err := base64.StdEncoding.DecodeString(block.Source.Data)
		if err == nil {
			image, err = s.host.Keep(filepath.Base(name), data)
		}
		if err != nil {
			s.addItem(c.parent, thread.Item{Kind: thread.ItemNotice, Text: fmt.Sprintf("An image from `%s` could not be kept: %v", c.Name, err)})
			continue
		}
		images = append(images, image)
	}
	return images
}
