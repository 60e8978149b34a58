package acp

import (
	"cmp"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/tidwall/jsonc"
	"mvdan.cc/sh/v3/syntax"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

// The methods that opencode.js adds to the protocol.
const (
	pluginReady        = "_reins/ready"
	pluginUpdate       = "_reins/update"
	pluginGate         = "_reins/gate"
	pluginAsk          = "_reins/ask"
	pluginInstructions = "_reins/instructions"
)

//go:embed opencode.js
var plugin string

// OpenCode returns the backend for one installation of OpenCode.
func (f Folder) OpenCode(install backends.Install) backends.Backend {
	return backend{openCode{install, f}, install, f}
}

type openCode struct {
	install backends.Install
	folder  Folder
}

// withVariable leads a command with a variable, if that has a value.
func withVariable(name, value, command string) string {
	if quoted, err := syntax.Quote(value, syntax.LangBash); err == nil && value != "" {
		return name + "=" + quoted + " " + command
	}
	return command
}

func (o openCode) traits() backends.Traits {
	return backends.Traits{
		Label: "OpenCode", InstallCommand: "npm install -g opencode-ai", Modes: thread.Modes, Permissions: o,
		SignInCommand: withVariable("XDG_DATA_HOME", o.install.ConfigDir, "opencode auth login"),
	}
}

func (openCode) habits() habits {
	return habits{program: "opencode", guarded: true, plugged: true, joins: true, compacts: true, instructions: []string{"AGENTS.md", "CLAUDE.md"}}
}

func (openCode) account(_ []string, model backends.Model) thread.Account {
	provider, _, _ := strings.Cut(cmp.Or(model.Label, model.ID), "/")
	return thread.Account{Label: provider}
}

func (o openCode) prepare(l *launch) error {
	if !l.Trusted {
		if err := o.refusePlugins(l.Dir); err != nil {
			return err
		}
	}
	config, err := o.configWithPlugin(proc.Getenv(l.Env, "OPENCODE_CONFIG_CONTENT"))
	if err != nil {
		return err
	}
	// Its HTTP API, which the protocol runs on, is open to any local program unless it has a password.
	l.args = []string{"acp", "--hostname=127.0.0.1", "--mdns=false"}
	variables := map[string]string{
		"OPENCODE_SERVER_PASSWORD": rand.Text(), "OPENCODE_CONFIG_CONTENT": config, "OPENCODE_DISABLE_AUTOUPDATE": "1",
		"OPENCODE_ENABLE_QUESTION_TOOL": "1", "OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS": "false",
	}
	if dir := o.install.ConfigDir; dir != "" {
		variables["OPENCODE_CONFIG_DIR"], variables["XDG_DATA_HOME"] = dir, dir
	}
	if l.aside != nil {
		variables["OPENCODE_DB"] = ":memory:"
	}
	if !l.Trusted {
		variables["OPENCODE_DISABLE_PROJECT_CONFIG"], variables["OPENCODE_DISABLE_EXTERNAL_SKILLS"] = "1", "1"
	}

	// The plugin gives commands the environment as it was.
	before := map[string]string{"OPENCODE_REINS": ""}
	for name, value := range variables {
		before[name] = proc.Getenv(l.Env, name)
		l.Env = proc.Setenv(l.Env, name, value)
	}
	setUp := object{"env": before}
	if l.ToolServer != nil {
		setUp["server"] = l.ToolServer.Name
	}
	if l.aside != nil {
		setUp["aside"] = object{"system": l.aside.System, "model": l.aside.Model}
	}
	data, err := json.Marshal(setUp)
	l.Env = proc.Setenv(l.Env, "OPENCODE_REINS", string(data))

	home := proc.Home(l.Env)
	configs := openCodeConfigs(l.Env)
	saved := filepath.Join(cmp.Or(proc.Getenv(l.Env, "XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "opencode", "tool-output")
	l.own.Reference = append(backends.SkillFolders(
		filepath.Join(configs, "skills"), filepath.Join(home, ".claude", "skills"), filepath.Join(home, ".agents", "skills")), saved)
	return err
}

func openCodeConfigs(env []string) string {
	return filepath.Join(cmp.Or(proc.Getenv(env, "XDG_CONFIG_HOME"), filepath.Join(proc.Home(env), ".config")), "opencode")
}

// configWithPlugin adds our plugin to the user's inline configuration. It comes last, so it judges what the others made of a call.
func (o openCode) configWithPlugin(inline string) (string, error) {
	path, err := o.folder.keep("opencode.js", plugin)
	if err != nil {
		return "", err
	}
	config := map[string]json.RawMessage{} // The order of keys within a value matters to OpenCode.
	if err := json.Unmarshal(jsonc.ToJSON([]byte(cmp.Or(inline, "{}"))), &config); err != nil || config == nil {
		return "", thread.Invalidf("`OPENCODE_CONFIG_CONTENT` does not hold a JSON object.").WithRemedy("Correct or unset the variable.")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if config["plugin"], err = json.Marshal(append(decode[[]any](config["plugin"]), address.String())); err != nil {
		return "", err
	}
	data, err := json.Marshal(config)
	return string(data), err
}
