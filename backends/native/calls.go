package native

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/native/conversation"
	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
	"reins/backends/native/loop"
	"reins/backends/native/tools"
	"reins/thread"
)

// ownTool adapts one of Reins' own.
func (t *turn) ownTool(tool backends.Tool) tools.Tool {
	return tools.Checked(llm.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Schema}, func(ctx context.Context, call *tools.Call) (tools.Result, error) {
		if call.Record.Title, call.OwnTool = tool.Title(call.Input), true; tool.Judge == nil {
			call.Record.DecidedBy, call.Record.Reason = thread.ByMode, backends.OwnToolsPass
			call.Show()
		} else if _, err := call.Permit(ctx); err != nil {
			return tools.Result{}, err
		}
		text, err := tool.Run(backends.WithRoom(ctx, t.conversation.LongestResult()), call.Input)
		return tools.Result{Text: text, Redacted: true}, err
	}).InParallel()
}

// call implements loop.Call.
type call struct {
	*tools.Call
	turn   *turn
	part   llm.Part
	tool   tools.Tool
	result tools.Result
	// record is the call as it was when Run returned: a background job goes on changing its own.
	record thread.ToolCall
	item   int64
	err    error
}

var errCutOff = errors.New("this call was cut off by the output limit, so it did not run")

func (t *turn) callsOf(reply llm.Reply, step int64) (calls []loop.Call) {
	parts := reply.Message.Of(llm.Call)
	var before *call
	for i, part := range parts {
		c := &call{Call: tools.NewCall(t.workspace, newKey(), step, part.Tool, part.Text), turn: t, part: part}
		if at := slices.IndexFunc(t.tools, func(tool tools.Tool) bool { return tool.Name == part.Tool }); at >= 0 {
			c.tool = t.tools[at]
		} else {
			c.err = fmt.Errorf("there is no tool %q; the tools are %s", part.Tool, t.toolNames())
		}
		if reply.Truncated && i == len(parts)-1 {
			c.err = errCutOff
		}
		if before != nil && before.Parallel() && c.Parallel() {
			c.Follow(before.Call)
		}
		calls, before = append(calls, c), c
	}
	return calls
}

func (t *turn) toolNames() string {
	var names []string
	for _, tool := range t.tools {
		names = append(names, tool.Name)
	}
	return strings.Join(names, ", ")
}

func (c *call) Parallel() bool { return c.tool.Parallel }

var errNotRun = errors.New("the turn was stopped before this call, so it did not run")

func (c *call) Run(ctx context.Context) {
	c.record = c.Call.Record
	if ctx.Err() != nil {
		c.err = errNotRun
		c.Skip()
		return
	}
	if c.err == nil {
		c.err = thread.Safely(func() (err error) { c.result, err = c.tool.Run(ctx, c.Call); return err })
	}
	if c.err != nil && ctx.Err() != nil {
		c.err = context.Canceled
	}
	if !c.result.Background {
		c.End(c.result, c.err)
		c.record = c.Call.Record
	}
	c.item = c.Host.Seq(c.Key)
}

var fingerprints = maphash.MakeSeed()

func (c *call) Record() (loop.Outcome, error) {
	t := c.turn
	finished := conversation.Finished{Call: c.part, Record: c.record, Item: c.item, Result: c.result, Quote: c.Quote, Desk: t.desk}
	t.desk = nil
	if c.err != nil {
		text := "Error: " + c.err.Error()
		if errors.Is(c.err, context.Canceled) {
			text = "The turn was stopped during this call, which may have run in part."
		}
		finished.Result.Text, finished.Result.Failed = strings.TrimSpace(c.result.Text+"\n"+text), true
		finished.Result.Redacted, finished.Result.Repeatable = false, false
	} else {
		t.noteInstructions(c.record.Paths)
	}
	outcome := loop.Outcome{Fingerprint: maphash.String(fingerprints, finished.Fingerprint()), Void: c.err != nil, Waited: c.result.Waited}
	result, err := t.conversation.Record(finished, t.workspace.Redactor)
	if c.item != 0 {
		c.Host.Emit(thread.RawKnown{Key: c.Key, Raw: rawOf(c.part, result)})
	}
	return outcome, err
}

// rawOf is the model's call and the result that it got, whole: the keyGuard bounds it, since a cut could split a key.
func rawOf(call, result llm.Part) string {
	var arguments any = call.Text
	if json.Valid([]byte(call.Text)) {
		arguments = json.RawMessage(call.Text)
	}
	result.Images = nil
	return string(wire.JSON(map[string]any{"request": map[string]any{"id": call.ID, "tool": call.Tool, "arguments": arguments}, "result": result}))
}
