// Package claude drives Claude Code over stream-json and its control protocol.
package claude

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

const label = "Claude Code"

type backend struct{ install backends.Install }

// New returns the backend for one copy of Claude Code.
func New(install backends.Install) backends.Backend { return backend{install} }

func (b backend) Traits() backends.Traits {
	return backends.Traits{
		Label:          label,
		InstallCommand: "npm install -g @anthropic-ai/claude-code",
		SignInCommand:  b.signInCommand(),
		History:        b,
		Terminal:       true,
		Modes:          thread.Modes,
		Permissions:    b,
	}
}

func (b backend) signInCommand() string {
	const command = "claude auth login"
	if b.install.ConfigDir == "" {
		return command
	}
	if runtime.GOOS == "windows" {
		return "$env:CLAUDE_CONFIG_DIR='" + strings.ReplaceAll(b.install.ConfigDir, "'", "''") + "'; " + command
	}
	dir, _ := syntax.Quote(b.install.ConfigDir, syntax.LangBash) // It fails only on a NUL, which no path holds.
	return "CLAUDE_CONFIG_DIR=" + dir + " " + command
}

// credentialVariables outrank the sign-in kept in a configuration folder.
var credentialVariables = []string{
	"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN",
	"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY",
}

func (b backend) environment(env []string) []string {
	// Started from a shell of Claude Code's own, the harness would take itself for a nested copy.
	env = proc.Unsetenv(env, "CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT")
	if b.install.ConfigDir != "" {
		env = proc.Setenv(proc.Unsetenv(env, credentialVariables...), "CLAUDE_CONFIG_DIR", b.install.ConfigDir)
	}
	env = proc.Setenv(env, "CLAUDE_CODE_SIMPLE", "0")
	// Its timers end with the process, which is closed when idle.
	env = proc.Setenv(env, "CLAUDE_CODE_DISABLE_CRON", "1")
	env = proc.Setenv(env, "CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS", "1")
	// Else it answers a message before it has written it down, and a kill just then makes it forget the message.
	env = proc.Setenv(env, "CLAUDE_CODE_EAGER_FLUSH", "1")
	return proc.Setenv(env, "CLAUDE_CODE_ENABLE_TODO_TOOLS", cmp.Or(proc.Getenv(env, "CLAUDE_CODE_ENABLE_TODO_TOOLS"), "1"))
}

// homeDir is the home folder as a harness with that environment sees it.
func homeDir(env []string) string {
	variable := "HOME"
	if runtime.GOOS == "windows" {
		variable = "USERPROFILE"
	}
	ours, _ := os.UserHomeDir()
	return cmp.Or(proc.Getenv(env, variable), ours)
}

func configDir(env []string) string {
	return cmp.Or(proc.Getenv(env, "CLAUDE_CONFIG_DIR"), filepath.Join(homeDir(env), ".claude"))
}

// start runs the harness with settings that outrank the user's and the project's.
func (b backend) start(place backends.Place, settings object, args ...string) (*connection, error) {
	path, err := proc.Find("claude", b.install, b.Traits(), place.Env)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	args = slices.Concat([]string{
		"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--settings", string(encoded),
	}, args)
	if !place.Trusted {
		args = append(args, "--setting-sources", "user")
	}
	env := b.environment(place.Env)
	process, err := proc.Start(proc.Command{Label: label, Path: path, Args: args, Dir: place.Dir, Env: env, ControllingTerminal: true})
	if err != nil {
		return nil, err
	}
	return newConnection(process, path, env), nil
}

// startAside runs a harness that starts no hook or MCP server and stores no session.
func (b backend) startAside(place backends.Place, args ...string) (*connection, error) {
	return b.start(place, object{"disableAllHooks": true}, append(args, "--strict-mcp-config", "--no-session-persistence")...)
}

func (b backend) OneShot(ctx context.Context, place backends.Place, aside backends.Aside) (string, error) {
	c, err := b.startAside(place, "--model=haiku", "--tools", "", "--safe-mode", "--disable-slash-commands", "--system-prompt="+aside.System)
	if err != nil {
		return "", err
	}
	defer c.close()
	ended := make(chan struct{})
	var answer, failure *event
	go c.read(func(e *event) {
		switch {
		case answer != nil:
		case e.Type == "assistant" && e.Error != "":
			failure = e
		case e.Type == "result":
			answer = e
			close(ended)
		}
	})
	question := newMessage(textBlock(aside.Prompt))
	question.ClientComposed = true
	if err := c.process.WriteJSON(ctx, question); err != nil {
		return "", err
	}
	if _, err := proc.Await(ctx, c.process, c.ended, ended); err != nil {
		return "", err
	}
	if answer.IsError {
		return "", b.turnProblem(answer, failure)
	}
	return answer.Result, nil
}
