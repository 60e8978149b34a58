package codex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/diffs"
	"reins/backends/paths"
	"reins/backends/transcripts"
	"reins/thread"
)

// scriptTool runs JavaScript that calls the other tools.
const scriptTool = "exec"

// pastCall is a call or a question of a rollout's current turn.
type pastCall struct {
	*backends.PastItem
	// reported means that its outcome is known from more than what the model was told.
	reported bool
	// hasItems means, for a script, that the calls which it made show in its place.
	hasItems bool
	// agent is the subagent that is nested under it, and questionIDs are those of its questions.
	agent       string
	questionIDs []string
}

func (r *reading) addCall(id string, at int64, tool thread.ToolCall) *pastCall {
	tool.Outcome = thread.OutcomeRunning
	r.calls[id] = &pastCall{PastItem: r.turn.Add(at, thread.Item{Kind: thread.ItemTool, Call: &tool})}
	return r.calls[id]
}

// onResponseItem takes what passed between Codex and its model. Only here are the calls that were refused or did not start.
func (r *reading) onResponseItem(p record) {
	switch p.text("type") {
	case "message":
		if p.text("role") == "user" {
			r.images = imagesIn(p.Get("content"))
		}
	case "function_call", "custom_tool_call":
		r.onCall(p)
	case "function_call_output", "custom_tool_call_output":
		if c := r.calls[p.text("call_id")]; c != nil {
			r.onOutput(c, p)
		}
	}
}

func (r *reading) onCall(p record) {
	id, name, input := p.text("call_id"), p.text("name"), cmp.Or(p.text("arguments"), p.text("input"))
	switch {
	case name == "update_plan":
		r.checklist = decode[notification]([]byte(input)).checklist()
	case name == "request_user_input":
		c := &pastCall{PastItem: r.turn.Add(p.at, thread.Item{Kind: thread.ItemQuestion})}
		for _, asked := range decode[request]([]byte(input)).Questions {
			c.questionIDs = append(c.questionIDs, asked.ID)
			c.Questions = append(c.Questions, thread.Question{Header: asked.Header, Text: asked.Question, Options: asked.Options, Secret: asked.IsSecret})
		}
		r.calls[id] = c
	case !isBookkeeping(name):
		if server := p.text("namespace"); strings.HasPrefix(server, "mcp__") {
			name = strings.TrimSuffix(server, "__") + "__" + name
		}
		transcripts.AddRaw(r.addCall(id, p.at, pastTool(name, input, cmp.Or(r.turnDir, r.dir))).PastItem, p.line)
	}
}

// pastTool is normalize for a call as the model made it. It reads no file, since they have changed since.
func pastTool(name, input, dir string) thread.ToolCall {
	tool := thread.ToolCall{Kind: thread.ToolOther, Name: name, Input: input}
	patch := input
	switch name {
	case "exec_command", "shell_command", "shell":
		args := gjson.Parse(input)
		dir = paths.Absolute(dir, args.Get("workdir").Str)
		if tool.Title = cmp.Or(args.Get("cmd").Str, args.Get("command").Str); tool.Title == "" {
			tool = withWords(tool, decode[[]string]([]byte(args.Get("command").Raw)), dir)
		}
		var only bool
		if patch, only = patchInCommand(tool.Title); !only {
			tool.Kind, tool.Dir = thread.ToolShell, dir
			return tool
		}
	case patchTool:
		tool.Title, tool.Input = name, encode(object{"command": input})
	case scriptTool:
		_, code, _ := strings.Cut(input, "\n")
		if !strings.HasPrefix(input, "// @exec") {
			code = input
		}
		tool.Title, tool.Input = thread.Headline(code, titleMax), encode(object{"script": input})
		return tool
	default:
		if !gjson.Valid(input) {
			input = encode(object{"input": input})
		}
		tool, _, _ = normalize(hookCall{Tool: name, Input: json.RawMessage(input), Dir: dir}, "")
		return tool
	}
	return withDiffs(tool, diffs.PastPatch(patch, func(path string) string { return paths.Absolute(dir, path) }))
}

var (
	// outputHead is what Codex puts ahead of a command's output.
	outputHead = thread.Pattern(`\A(?:(?:Chunk ID|Wall time|Original token|Total output|Process running|Script \w+).*\n|(?:Process exited with code|Exit code:) (-?\d+)\n)+Output:\n`)
	// failureWords begin what the model is told of a call that did not run.
	failureWords = thread.Pattern(`(?i)\A(\S+ )?(verification )?(failed|error|unsupported|unable)\b`)
)

func (r *reading) onOutput(c *pastCall, p record) {
	output := p.Get("output")
	text := cmp.Or(output.Str, joined(output.Get("#.text"), ""))
	for i, id := range c.questionIDs {
		if !c.Questions[i].Secret {
			c.Questions[i].Answer = decode[[]string]([]byte(gjson.Get(text, "answers."+gjson.Escape(id)+".answers").Raw))
		}
	}
	if c.Call == nil {
		return
	}
	if c.Images == nil {
		c.Images = imagesIn(output)
	}
	if c.reported {
		return
	}
	transcripts.AddRaw(c.PastItem, p.line)
	r.turn.EndedAt = max(r.turn.EndedAt, p.at)
	outcome := readOutput(c.Call, text)
	transcripts.Finish(c.PastItem, outcome, p.at)
	if c.Call.Name == scriptTool && c.hasItems && outcome == thread.OutcomeOK && c.Images == nil {
		r.turn.Items = slices.DeleteFunc(r.turn.Items, func(item *backends.PastItem) bool { return item == c.PastItem })
	}
	if c.Call.Kind == thread.ToolAgent {
		r.nest(c, gjson.Get(text, "agent_id").Str)
	}
}

// readOutput finds a call's outcome in what the model was told.
func readOutput(tool *thread.ToolCall, text string) thread.Outcome {
	tool.Output = text
	head := outputHead().FindStringSubmatch(text[:min(len(text), 1<<10)])
	if head != nil {
		tool.Output = text[len(head[0]):]
		if code, err := strconv.Atoi(head[1]); err == nil {
			tool.ExitCode = &code
		}
	} else if code := gjson.Get(text, "metadata.exit_code"); tool.Kind != thread.ToolMCP && code.Exists() {
		tool.Output, tool.ExitCode = gjson.Get(text, "output").Str, new(int(code.Int()))
	}
	switch first := thread.Headline(text, 2000); {
	case tool.ExitCode != nil:
		return item{ExitCode: tool.ExitCode}.outcome()
	case strings.Contains(first, ruleRejection), strings.Contains(first, "rejected by user"):
		return thread.OutcomeDenied
	case strings.Contains(first, "aborted by user"), first == "aborted":
		return thread.OutcomeInterrupted
	case failureWords().MatchString(first):
		return thread.OutcomeFailed
	}
	return thread.OutcomeOK
}
