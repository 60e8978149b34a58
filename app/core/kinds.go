package core

import (
	"reins/app/agents"
	"reins/app/api"
	"reins/app/config"
	"reins/backends"
	"reins/backends/acp"
	"reins/backends/claude"
	"reins/backends/codex"
	"reins/backends/native"
	"reins/backends/native/llm/connect"
	"reins/backends/native/mcp"
	"reins/backends/native/memory"
	"reins/backends/native/profiles"
	"reins/backends/native/providers"
	"reins/backends/native/sandbox"
	"reins/thread"
)

const builtInName = "native"

// BuiltIn sets up Reins' own harness for a data folder. It starts nothing.
func BuiltIn(home config.Home, settings config.Settings) (builtIn native.Backend, err error) {
	builtIn.Providers, err = providers.New(providers.Config{
		SetUp: settings.ModelSetUp, KeysFile: home.Keys(), Connect: connect.New,
		Update: func(change func(*backends.ModelSetUp)) error {
			return home.Update(func(s *config.Settings) { change(&s.ModelSetUp) })
		},
	})
	if err == nil {
		builtIn.Extras, err = openExtras(home, settings.Tools, builtIn.Providers)
	}
	if err != nil {
		return builtIn, thread.Invalidf("`%s`: %v", home.SettingsPath(), err)
	}

	builtIn.Profiles = profiles.Folder(home.Profiles())
	builtIn.Memory = &memory.Store{Dir: home.Memory()}
	builtIn.Servers = &mcp.Registry{
		Version: config.Version,
		Load: func() (map[string]backends.MCPServer, error) {
			now, err := home.Settings()
			return now.MCPServers, err
		},
		Store: func(servers map[string]backends.MCPServer) error {
			return home.Update(func(s *config.Settings) { s.MCPServers = servers })
		},
	}
	return builtIn, err
}

// Kinds are the harnesses that Reins can drive.
func Kinds(home config.Home, builtIn native.Backend) []agents.Kind {
	folder := acp.Folder(home.Agents())
	return []agents.Kind{
		{Name: "claude", New: claude.New},
		{Name: "codex", New: codex.New},
		{Name: builtInName, New: func(backends.Install) backends.Backend { return builtIn }},
		{Name: "opencode", New: folder.OpenCode, Slow: true},
		{Name: "gemini", New: folder.Gemini, Slow: true},
		{Name: api.CommandKind, New: folder.Command, Slow: true},
	}
}

// TrySandbox returns the program that confines the built-in agent's commands in that environment, or why none does.
func TrySandbox(env []string) (program string, err error) {
	box, err := sandbox.Open(sandbox.Config{Env: env})
	if err != nil {
		return "", err
	}
	return box.Program, nil
}
