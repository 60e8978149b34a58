package api

import (
	"reins/backends"
	"reins/thread"
)

var (
	// MCPList returns the built-in agent's MCP servers: the user's, then those of each project that has any.
	MCPList = method[None, []MCPGroup]("mcp.list")
	// MCPSave adds or changes one of the user's servers. An empty value in Env or Headers keeps the stored one.
	MCPSave = method[MCPSaveParams, None]("mcp.save")
	// MCPImport adds the servers of a JSON snippet and returns their names.
	MCPImport = method[MCPImportParams, []string]("mcp.import")
	// MCPRemove removes one of the user's servers.
	MCPRemove = method[MCPRef, None]("mcp.remove")
	// MCPTest starts a server, lists its tools and ends it. The outcome is the server's status.
	MCPTest = method[MCPRef, None]("mcp.test")
)

// MCPGroup is the servers of a project, or with no project the user's own.
type MCPGroup struct {
	Project string               `json:"project,omitempty"`
	Servers []backends.MCPStatus `json:"servers,omitempty"`
	// Problems are those of files that cannot be read.
	Problems []*thread.Problem `json:"problems,omitempty"`
}

// MCPRef names a project's server, or with no project one of the user's.
type MCPRef struct {
	Project string `json:"project,omitempty"`
	Name    string `json:"name"`
}

// MCPSaveParams is a server and its name.
type MCPSaveParams struct {
	// Replaces is the name so far of a server that is being changed.
	Replaces string             `json:"replaces,omitempty"`
	Name     string             `json:"name"`
	Server   backends.MCPServer `json:"server"`
}

// MCPImportParams holds JSON as a server's README gives it.
type MCPImportParams struct {
	Text string `json:"text"`
}
