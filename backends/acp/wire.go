package acp

import (
	"encoding/json"

	"reins/thread"
)

// What an agent sends is read into these rather than the SDK's types, which refuse a whole
// message over one unknown value and lack the older way of listing models.

// message is a request if it has an id and a method, a notification with a method alone, else a response.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

type greeting struct {
	ProtocolVersion   int
	AgentInfo         struct{ Version string }
	AgentCapabilities capabilities
}

type capabilities struct {
	LoadSession         bool
	PromptCapabilities  struct{ Image bool }
	MCPCapabilities     struct{ HTTP bool }
	SessionCapabilities struct{ Resume *struct{} }
}

type opened struct {
	SessionID     string
	ConfigOptions []option
	Models        struct {
		CurrentModelID  string
		AvailableModels []struct{ ModelID, Name, Description string }
	}
}

// option is a setting of a session. Its choices may come in groups.
type option struct {
	ID, Category, CurrentValue string
	Options                    []choice
}

type choice struct {
	Value, Name, Description string
	Options                  []choice
}

type promptResult struct {
	StopReason string
	Usage      *struct{ InputTokens, OutputTokens, ThoughtTokens, CachedReadTokens, CachedWriteTokens int64 }
}

// notification carries an update. Parent is our plugin's: the id of the call that started the subagent.
type notification struct {
	SessionID, Parent string
	Update            json.RawMessage
}

// update holds the fields of every kind of update but a call's.
type update struct {
	SessionUpdate, MessageID string
	Content                  block
	Entries                  []struct{ Content, Status string }
	AvailableCommands        []struct {
		Name, Description string
		Input             struct{ Hint string }
	}
	Used, Size int64
	Meta       struct{ Retry bool } `json:"_meta"`
	// Spent, Retry and Status are our plugin's.
	Spent  *thread.Usage
	Retry  thread.Retry
	Status int
}

type block struct {
	Type, Text string
	Data       []byte
}

// toolCall is all that is known of a call. An update replaces the fields that it has.
type toolCall struct {
	ToolCallID, Name, Title, Kind, Status string
	Locations                             []struct{ Path string }
	Content                               []toolContent
	RawInput, RawOutput                   json.RawMessage
	Meta                                  json.RawMessage `json:"_meta"`
}

type toolContent struct {
	Type, Path, NewText string
	OldText             *string
	Content             block
}

type permissionRequest struct {
	Parent   string
	ToolCall json.RawMessage
	Options  []struct{ OptionID, Kind string }
}
