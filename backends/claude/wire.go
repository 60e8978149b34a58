package claude

import (
	"encoding/json"
	"errors"
	"strings"

	"reins/thread"
)

// object is free-form JSON. Tool input is kept this way because struct fields match
// keys in any case, so a second "Command" key could hide the command that runs.
type object map[string]any

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) objects(key string) (objects []object) {
	list, _ := o[key].([]any)
	for _, entry := range list {
		if fields, ok := entry.(map[string]any); ok {
			objects = append(objects, fields)
		}
	}
	return objects
}

// encode returns the object as JSON that leaves <, > and & readable.
func (o object) encode() string {
	if len(o) == 0 {
		return ""
	}
	return thread.JSON(o)
}

// decode reports whether data is JSON. A field of an unexpected type is left empty.
func decode(data []byte, value any) bool {
	err := json.Unmarshal(data, value)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mistyped
}

// parse returns nil for a line that is no event.
func parse(line []byte) *event {
	e := &event{line: line}
	if !decode(line, e) || e.Type == "" {
		return nil
	}
	return e
}

// event is any line of the harness's output. One type serves all, so that a line is decoded once.
type event struct {
	line []byte

	Type      string `json:"type"`
	Subtype   string `json:"subtype"`
	SessionID string `json:"session_id"`
	// Parent is the id of the subagent call that the event belongs to.
	Parent string `json:"parent_tool_use_id"`

	RequestID string          `json:"request_id"`
	Request   *controlRequest `json:"request"`
	Response  controlReply    `json:"response"`

	Stream    streamEvent `json:"event"`
	Abandoned *struct {
		MessageID string `json:"api_message_id"`
		From      int    `json:"from_block_index"`
	} `json:"abandoned_blocks"`

	Message        message         `json:"message"`
	IsSynthetic    bool            `json:"isSynthetic"`
	ToolResult     json.RawMessage `json:"tool_use_result"`
	ToolResultMeta []resultMeta    `json:"tool_result_meta"`
	CommandOutcome struct {
		Kind string `json:"kind"`
	} `json:"local_command_outcome"`

	TaskType       string `json:"task_type"`
	CommandID      string `json:"command_uuid"`
	State          string `json:"state"`
	Status         string `json:"status"`
	Model          string `json:"model"`
	PermissionMode string `json:"permissionMode"`
	Memory         struct {
		Folder string `json:"auto"`
	} `json:"memory_paths"`
	Servers []struct {
		Name   string `json:"name"`
		Status string `json:"status"`
	} `json:"mcp_servers"`
	Content string `json:"content"`
	Text    string `json:"text"`

	CompactResult string `json:"compact_result"`
	Compaction    struct {
		TokensAfter int64 `json:"post_tokens"`
	} `json:"compact_metadata"`

	Error        string  `json:"error"`
	ErrorStatus  int     `json:"error_status"`
	Attempt      int     `json:"attempt"`
	MaxRetries   int     `json:"max_retries"`
	RetryDelayMs float64 `json:"retry_delay_ms"`

	TaskID       string     `json:"task_id"`
	ToolUseID    string     `json:"tool_use_id"`
	Backgrounded bool       `json:"is_backgrounded"`
	Summary      string     `json:"summary"`
	OutputFile   string     `json:"output_file"`
	Tasks        []wireTask `json:"tasks"`

	IsError        bool                  `json:"is_error"`
	Result         string                `json:"result"`
	Errors         []string              `json:"errors"`
	TerminalReason string                `json:"terminal_reason"`
	StartupFailure string                `json:"startup_failure_reason"`
	Origin         json.RawMessage       `json:"origin"`
	MessageIDs     []string              `json:"user_message_uuids"`
	Usage          tokens                `json:"usage"`
	ModelUsage     map[string]modelUsage `json:"model_usage_since_last_result"`
	RateLimit      rateLimit             `json:"rate_limit_info"`
}

type streamEvent struct {
	Type    string  `json:"type"`
	Index   int     `json:"index"`
	Message message `json:"message"`
	Usage   tokens  `json:"usage"`
	Delta   struct {
		Text     string `json:"text"`
		Thinking string `json:"thinking"`
	} `json:"delta"`
}

type message struct {
	ID      string  `json:"id"`
	Model   string  `json:"model"`
	Content content `json:"content"`
	Usage   tokens  `json:"usage"`
}

// content is a list of blocks, which the wire may shorten to a string.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	var blocks []json.RawMessage
	decode(data, &blocks)
	*c = make(content, len(blocks))
	for i, raw := range blocks {
		(*c)[i].raw = raw
		decode(raw, &(*c)[i])
	}
	return nil
}

func (c content) text() string {
	var texts []string
	for _, block := range c {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	return strings.Join(texts, "\n")
}

type block struct {
	raw json.RawMessage

	Type      string  `json:"type"`
	Text      string  `json:"text"`
	Thinking  string  `json:"thinking"`
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Input     object  `json:"input"`
	ToolUseID string  `json:"tool_use_id"`
	Content   content `json:"content"`
	IsError   bool    `json:"is_error"`
	Source    struct {
		Data string `json:"data"`
	} `json:"source"`
}
