package backends

import "reins/thread"

// MCPServer is an entry of "mcpServers": a command, or else a URL.
type MCPServer struct {
	// Type is "stdio", "http" or "sse". If it is empty, the other fields say which.
	Type     string            `json:"type,omitempty"`
	Command  string            `json:"command,omitempty"`
	Args     []string          `json:"args,omitempty"`
	Env      map[string]string `json:"env,omitempty"`
	URL      string            `json:"url,omitempty"`
	Headers  map[string]string `json:"headers,omitempty"`
	Disabled bool              `json:"disabled,omitempty"`
}

// MCPState is how the latest attempt to reach a server went, or why there is none.
type MCPState string

const (
	MCPNotStarted MCPState = "notStarted"
	MCPStarting   MCPState = "starting"
	MCPConnected  MCPState = "connected"
	MCPFailed     MCPState = "failed"
	MCPDisabled   MCPState = "disabled"
	MCPNotTrusted MCPState = "notTrusted"
)

// MCPStatus is a server as the user sees it. The values of its Env and Headers are left empty.
type MCPStatus struct {
	Name    string          `json:"name"`
	Server  MCPServer       `json:"server"`
	State   MCPState        `json:"state" jsonschema:"enum=notStarted,enum=starting,enum=connected,enum=failed,enum=disabled,enum=notTrusted"`
	Tools   []MCPTool       `json:"tools,omitempty"`
	Problem *thread.Problem `json:"problem,omitempty"`
}

// MCPTool is a server's tool, with the start of its description.
type MCPTool struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
}
