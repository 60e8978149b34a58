package acp

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reins/backends"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/thread"
)

// Gemini returns the backend for one installation of Gemini CLI.
func (f Folder) Gemini(install backends.Install) backends.Backend {
	return backend{gemini{install, f}, install, f}
}

type gemini struct {
	install backends.Install
	folder  Folder
}

func (g gemini) traits() backends.Traits {
	return backends.Traits{
		Label: "Gemini CLI", InstallCommand: "npm install -g @google/gemini-cli", Modes: thread.Modes, Permissions: g,
		SignInCommand: withVariable("GEMINI_CLI_HOME", g.install.ConfigDir, "gemini"),
	}
}

func (gemini) habits() habits {
	return habits{program: "gemini", guarded: true, forgets: true, cacheInInput: true, vendor: "gemini", instructions: []string{"GEMINI.md"}}
}

// geminiSettings is what Reins reads of a settings.json.
type geminiSettings struct {
	PolicyPaths, AdminPolicyPaths []string
	MCPServers                    map[string]json.RawMessage
	Tools                         struct{ Allowed, Exclude []string }
	Security                      struct{ Auth struct{ SelectedType string } }
}

// own is the user's .gemini folder.
func (g gemini) own(env []string) string {
	return filepath.Join(cmp.Or(g.install.ConfigDir, proc.Getenv(env, "GEMINI_CLI_HOME"), proc.Home(env)), ".gemini")
}

func readGeminiSettings(folder string) geminiSettings {
	content, _ := os.ReadFile(filepath.Join(folder, "settings.json")) // Gemini CLI reports what is wrong with it.
	return decodeSettings[geminiSettings](string(content))
}

func (g gemini) account(env []string, _ backends.Model) thread.Account {
	labels := map[string]string{"oauth-personal": "Google account", "vertex-ai": "Vertex AI"}
	if label := labels[readGeminiSettings(g.own(env)).Security.Auth.SelectedType]; label != "" {
		return thread.Account{Label: label}
	}
	return thread.Account{Label: "API key", Address: backends.Fingerprint(proc.Getenv(env, "GEMINI_API_KEY"))}
}

func (g gemini) prepare(l *launch) error {
	policy, err := g.policy(l)
	if err != nil {
		return err
	}
	l.args = []string{"--acp", "--approval-mode=default", "--admin-policy", policy}
	for _, folder := range slices.Concat(l.ExtraFolders, l.Readable) {
		if _, err := os.Stat(folder); err == nil && !strings.Contains(folder, ",") {
			l.args = append(l.args, "--include-directories", folder)
		}
	}
	l.Env = proc.Setenv(proc.Setenv(l.Env, "GEMINI_CLI_TRUST_WORKSPACE", strconv.FormatBool(l.Trusted)), "NO_BROWSER", "true")
	if !l.Trusted {
		l.Env = g.withOwnSignIn(l.Env)
	}
	if dir := g.install.ConfigDir; dir != "" {
		l.Env = proc.Setenv(l.Env, "GEMINI_CLI_HOME", dir)
	}
	l.own.Reference = backends.SkillFolders(filepath.Join(g.own(l.Env), "skills"), filepath.Join(proc.Home(l.Env), ".agents", "skills"))
	if l.aside == nil {
		return nil
	}
	l.args = append(l.args, "--allowed-mcp-server-names=none", "--extensions=none")
	if l.aside.System == "" {
		return nil
	}
	system, err := g.folder.keep("system.md", l.aside.System)
	l.args, l.Env = append(l.args, "--model=flash-lite"), proc.Setenv(l.Env, "GEMINI_SYSTEM_MD", system)
	return err
}

// commandNotes is how Gemini CLI says where a command runs and what it is for.
var commandNotes = thread.Pattern(`(?s)^\[(?:in (.*?)|current working directory .*?)\](?: \((.*)\))?(?: \[background\])?$`)

// refine works from titles and notes, since Gemini CLI does not send a call's input.
func (gemini) refine(call *thread.ToolCall, wire toolCall, before thread.ToolCall, dir string) {
	server := decode[struct {
		Gemini struct {
			MCP struct {
				Server string `json:"server_name"`
				Tool   string `json:"tool_name"`
			}
		} `json:"gemini-cli"`
	}](wire.Meta).Gemini.MCP
	if name, _, found := strings.Cut(wire.ToolCallID, "__"); found {
		call.Name, call.Title = name, cmp.Or(call.Title, name)
	}
	if wire.Status == "pending" {
		if notes := commandNotes().FindStringSubmatch(call.Output); notes != nil && call.Kind == thread.ToolShell {
			if call.Description = notes[2]; notes[1] != "" {
				call.Dir = paths.Absolute(dir, notes[1])
			}
		} else if server.Server != "" {
			call.Input = call.Output
		}
		call.Output = ""
	} else {
		call.Dir, call.Description, call.Input = before.Dir, before.Description, before.Input
	}
	switch {
	case server.Server != "":
		call.Kind, call.Name = thread.ToolMCP, server.Server+"/"+server.Tool
	case call.Name == "google_web_search":
		call.Kind = thread.ToolWeb
	case call.Kind == thread.ToolWeb: // The addresses are not told in full, so no rule for a host can cover it.
		call.Kind = thread.ToolOther
	case call.Name == "activate_skill":
		call.Kind, call.Paths = thread.ToolSearch, []string{dir}
	case call.Kind == thread.ToolSearch && call.Paths == nil: // It keeps its searches to the workspace.
		call.Paths = []string{dir}
	}
	if strings.HasSuffix(call.Output, "denied by policy.") && wire.Status == "failed" {
		call.Outcome, call.DecidedBy, call.Reason = thread.OutcomeDenied, thread.ByHarness, "A rule in Gemini CLI's configuration denies it."
	}
}
