package conformance

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"

	"reins/tests/rig"
)

type codex struct{}

func (codex) configure(s *scene, more string) {
	s.WriteFiles(s.Home, files{".codex/config.toml": s.ReadFile(s.Home, ".codex/config.toml") + more + "\n"})
}

func (c codex) loosest(s *scene) {
	c.configure(s, "approval_policy = \"never\"\nsandbox_mode = \"danger-full-access\"\nfeatures.hooks = false\nweb_search = \"live\"")
	s.WriteFiles(s.Home, files{".codex/rules/default.rules": `prefix_rule(pattern=["truncate"], decision="allow")`})
}

func (c codex) strictest(s *scene) {
	c.configure(s, "approval_policy = \"never\"\nsandbox_mode = \"read-only\"")
}

func (c codex) guards(s *scene, hook string) {
	s.WriteFiles(s.Home, files{".codex/rules/default.rules": `prefix_rule(pattern=["mkdir"], decision="forbidden")
prefix_rule(pattern=["wc"], decision="prompt")`})
	c.hook(s, "PreToolUse", hook)
}

func (c codex) startHook(s *scene, hook string) { c.hook(s, "SessionStart", hook) }

func (c codex) hook(s *scene, event, command string) {
	c.configure(s, "[[hooks."+event+"]]\nhooks = [{type = \"command\", command = "+rig.JSON(command)+"}]")
	key, hash := c.firstHook(s)
	c.configure(s, fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = %q", key, hash))
}

// firstHook asks Codex for the key and hash by which its user trusts a hook.
func (codex) firstHook(s *scene) (key, hash string) {
	server := exec.Command(filepath.Join(s.Bin, "codex"), "app-server")
	server.Dir, server.Env = s.dir, s.Env
	stdin, err := server.StdinPipe()
	s.Must(err)
	stdout, err := server.StdoutPipe()
	s.Must(err)
	wait := s.Start(server)
	defer wait()
	defer func() { _ = stdin.Close() }()
	_, err = fmt.Fprintln(stdin, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"hooks/list","params":{"cwds":[`+rig.JSON(s.dir)+`]}}`)
	s.Must(err)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		var reply struct {
			ID     int
			Result struct {
				Data []struct {
					Hooks []struct{ Key, CurrentHash string }
				}
			}
		}
		s.Must(json.Unmarshal(lines.Bytes(), &reply))
		if reply.ID == 2 {
			hook := rig.Only(s.Rig, "hook", rig.Only(s.Rig, "folder", reply.Result.Data).Hooks)
			return hook.Key, hook.CurrentHash
		}
	}
	s.t.Fatal("Codex did not list its hooks")
	return "", ""
}

func codexServers(command []string) string {
	return "[mcp_servers.demo]\ncommand = " + rig.JSON(command[0]) + "\nargs = " + rig.JSON(command[1:]) + "\nrequired = true\n"
}

func (c codex) server(s *scene, command []string) { c.configure(s, codexServers(command)) }

func (codex) skill(s *scene, text string) step {
	s.WriteFiles(s.Home, files{".codex/skills/greet/SKILL.md": skillFile(text)})
	return step{Shell: "cat ~/.codex/skills/greet/SKILL.md"}
}

func (codex) project(s *scene, command []string, _ string) bool {
	s.WriteFiles(s.dir, files{".codex/config.toml": codexServers(command)})
	return false
}

func (c codex) trustProject(s *scene) {
	c.configure(s, fmt.Sprintf("[projects.%q]\ntrust_level = \"trusted\"", s.dir))
}

func (codex) account(s *scene, dir, key string) {
	s.WriteFiles(dir, files{"config.toml": s.CodexConfig(key)})
}
