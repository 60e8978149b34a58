package codex

import (
	"cmp"
	"context"
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reins/backends/proc"
	"reins/backends/rawcall"
	"reins/thread"
)

const (
	// liveOutputMax is how much of a running command's output is kept to show it again.
	liveOutputMax = 1 << 20
	// longWait is just under the time that Codex waits for a command unless the model asks for less.
	longWait = 9 * time.Second
)

// call is a tool call from its hook to its outcome.
type call struct {
	id, key, parentKey string
	owner              *agent
	tool               thread.ToolCall
	attachments        []thread.Attachment
	live               proc.Tail
	// request is the input that the hook gave, and result Codex's latest item of the call.
	request, result []byte
	// script is the command or patch as the hook gave it.
	script string
	// server and remoteTool are an MCP call's names as the server spells them.
	server, remoteTool string
	// withdraw is set while the host decides.
	withdraw context.CancelFunc
	// startedAt is set once Codex has made an item of the call.
	startedAt time.Time
	// succeeded is set by the hook that follows a call.
	succeeded bool
	// awaited marks a background command that the agent waits for in this turn.
	awaited bool
	// stopped marks a command that we kill.
	stopped bool
	// subagent works for the call.
	subagent *agent
}

func (s *session) newCall(a *agent, id string, tool thread.ToolCall) *call {
	tool.Outcome = thread.OutcomeRunning
	c := &call{id: id, key: s.newKey(), parentKey: a.parentKey, owner: a, tool: tool, live: proc.Tail{Max: liveOutputMax}}
	a.calls[id] = c
	return c
}

func (c *call) started() bool { return !c.startedAt.IsZero() }

// snapshot is a copy for the host to own.
func (c *call) snapshot() thread.ToolCall {
	tool := c.tool
	tool.Paths, tool.Diffs, tool.Output = slices.Clone(tool.Paths), slices.Clone(tool.Diffs), cmp.Or(tool.Output, c.live.String())
	return tool
}

func (s *session) showCall(c *call) {
	tool := c.snapshot()
	item := thread.Item{Kind: thread.ItemTool, Call: &tool, Attachments: c.attachments, Raw: rawcall.Of(c.request, c.result)}
	s.emit(thread.ItemChanged{Key: c.key, ParentKey: c.parentKey, Item: item})
}

func (s *session) finish(c *call, outcome thread.Outcome) {
	if c.tool.Outcome != thread.OutcomeRunning {
		return
	}
	c.tool.Outcome = outcome
	if c.owner.calls[c.id] == c {
		delete(c.owner.calls, c.id)
	}
	if !c.started() {
		c.owner.missed[c.id] = c
	}
	s.showCall(c)
	s.removeTask(c)
}

func (s *session) addOutput(c *call, delta string) {
	if c != nil && delta != "" {
		_, _ = c.live.Write([]byte(delta))
		s.emit(thread.TextAdded{Key: c.key, Text: delta})
	}
}

// changeCall takes the start or the end of a call's item.
func (s *session) changeCall(a *agent, it item, raw []byte, completed bool) {
	c := s.callOf(a, it, completed)
	if c == nil {
		return
	}
	if !c.started() {
		c.startedAt = time.Now()
	}
	c.server, c.remoteTool, c.result = it.Server, it.Tool, raw
	if it.Type == "fileChange" {
		c.tool = withChanges(c.tool, it.Changes)
	}
	if !completed {
		return
	}
	s.takeResult(c, it)
	outcome := it.outcome()
	if c.stopped && outcome != thread.OutcomeOK {
		outcome, c.tool.ExitCode = thread.OutcomeInterrupted, nil
	}
	s.finish(c, outcome)
}

// callOf finds an item's call, or adds one that no hook has seen. It returns nil for a call that has ended.
func (s *session) callOf(a *agent, it item, completed bool) *call {
	if c := a.calls[it.ID]; c != nil {
		return c
	}
	if c := a.missed[it.ID]; c != nil {
		if c.tool.Outcome != thread.OutcomeFailed {
			return nil
		}
		delete(a.missed, it.ID)
		a.calls[it.ID], c.tool.Outcome, c.tool.Output = c, thread.OutcomeRunning, ""
		s.showCall(c)
		return c
	}
	tool := thread.ToolCall{Kind: thread.ToolOther, Name: cmp.Or(it.Tool, it.Type), Title: cmp.Or(it.Tool, it.Type), Input: string(it.Arguments)}
	switch {
	case it.Type == "webSearch":
		tool.Kind, tool.Name, tool.Title = thread.ToolWeb, "web_search", "Web search"
	case it.Type == "imageGeneration":
	case completed:
		return nil
	case it.Type == "commandExecution" || it.Type == "fileChange":
		s.abandon(unguarded("it skipped the hook"))
		go s.Close()
		return nil
	}
	c := s.newCall(a, it.ID, tool)
	s.showCall(c)
	return c
}

func (s *session) takeResult(c *call, it item) {
	switch it.Type {
	case "commandExecution":
		c.tool.Output, c.tool.ExitCode = it.AggregatedOutput, it.ExitCode
		if it.Command != "" { // A hook of the user's may have rewritten it.
			c.tool = withCommand(c.tool, it.Command, it.Cwd)
		}
	case "webSearch":
		c.tool.Title, c.tool.URL = cmp.Or(it.Query, it.Action.URL, c.tool.Title), it.Action.URL
	case "imageView":
		if image, err := os.ReadFile(it.Path); err == nil {
			s.attach(c, filepath.Base(it.Path), image)
		}
	case "imageGeneration":
		c.tool.Title = cmp.Or(it.RevisedPrompt, c.tool.Title)
		s.attachEncoded(c, decode[string](it.Result))
	case "mcpToolCall":
		var images []string
		c.tool.Output, images = it.mcpResult()
		for _, image := range images {
			s.attachEncoded(c, image)
		}
	}
}

// mcpResult returns what an MCP call answered, with its images in base64.
func (it item) mcpResult() (output string, images []string) {
	result := decode[struct {
		Content []struct{ Type, Text, Data string }
	}](it.Result)
	var texts []string
	for _, part := range result.Content {
		if part.Type == "image" {
			images = append(images, part.Data)
		} else if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	output = cmp.Or(it.Error.Message, strings.Join(texts, "\n"))
	if output == "" && images == nil && result.Content != nil {
		output = string(it.Result)
	}
	return output, images
}

func (s *session) attachEncoded(c *call, encoded string) {
	if image, err := base64.StdEncoding.DecodeString(encoded); err == nil && len(image) > 0 {
		s.attach(c, "image", image)
	}
}

func (s *session) attach(c *call, name string, image []byte) {
	attachment, err := s.host.Keep(name, image)
	if err != nil {
		s.notice("A tool's image could not be kept: " + err.Error())
		return
	}
	c.attachments = append(c.attachments, attachment)
}

// endStep is called when the step's tools have all returned to the model. A command that
// still runs is then in the background, and a call with no item will get none.
func (s *session) endStep(a *agent) {
	for _, c := range a.calls {
		switch {
		case c.withdraw != nil || c.tool.Background || a.stopping:
		case !c.started():
			s.finishUnreported(c)
		case c.tool.Kind == thread.ToolShell:
			c.awaited = time.Since(c.startedAt) > longWait
			s.recoverOutput(c)
			s.addTask(c)
		}
	}
}

// closeCalls settles the calls of a turn that has ended, but for those that go on in the background.
func (s *session) closeCalls(a *agent, status thread.TurnStatus) {
	if status != thread.TurnInterrupted {
		s.endStep(a)
	}
	for _, c := range a.calls {
		c.awaited = false
		if !c.tool.Background {
			s.finish(c, thread.OutcomeInterrupted)
		}
	}
}
