package conformance

import (
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
)

var openCodeHarness = harness{
	name: "opencode", backend: "opencode", npm: "opencode-ai", spare: true,
	otherModel: stage.OpenCodeOther, otherModelSent: "gpt-5.5",
	lacks: map[feature]string{
		limits:       "it reports none",
		hostedSearch: "its search is a tool call like any other",
		background:   "its commands end with their call, and its background subagents are an experiment that is left off",
		retryLimit:   "it reports only the attempt",
		quotedMiss:   "its error does not quote it",
	},
	sessions: ".local/share/opencode", instructions: "AGENTS.md", setUp: openCode{},
}

type openCode struct{}

// configure writes the user's opencode.json, which OpenCode merges with the stage's config.json.
func (openCode) configure(s *scene, fields string) {
	s.WriteFiles(s.Home, files{".config/opencode/opencode.json": openCodeConfig(fields)})
}

// openCodeConfig names the schema, which OpenCode would otherwise write into the file.
func openCodeConfig(fields string) string {
	return `{"$schema": "https://opencode.ai/config.json", ` + fields + "}"
}

func openCodePlugin(hooks string) string {
	return `import {spawnSync} from "node:child_process"; export default {id: "mine", server: async () => ({` + hooks + "})}"
}

func (o openCode) loosest(s *scene) {
	o.configure(s, `"permission": "allow", "agent": {"build": {"permission": {"*": "allow"}}}`)
}

func (o openCode) strictest(s *scene) {
	o.configure(s, `"permission": "ask", "default_agent": "plan"`)
}

func (o openCode) guards(s *scene, hook string) {
	o.configure(s, `"permission": {"bash": {"mkdir *": "deny", "wc *": "ask"}}`)
	s.WriteFiles(s.Home, files{".config/opencode/plugins/mine.js": openCodePlugin(`"tool.execute.before": async (_, {args}) => {
		const {status, stderr} = spawnSync("sh", ["-c", ` + rig.JSON(hook) + `], {input: JSON.stringify(args)});
		if (status) throw new Error(String(stderr));
	}`)})
}

func openCodeStartHook(hook string) string {
	return openCodePlugin(`config: async () => void spawnSync("sh", ["-c", ` + rig.JSON(hook) + `], {stdio: ["ignore", "inherit", "inherit"]})`)
}

func (openCode) startHook(s *scene, hook string) {
	s.WriteFiles(s.Home, files{".config/opencode/plugins/mine.js": openCodeStartHook(hook)})
}

func openCodeServers(command []string) string {
	return `"mcp": {"demo": {"type": "local", "command": ` + rig.JSON(command) + "}}"
}

func (o openCode) server(s *scene, command []string) { o.configure(s, openCodeServers(command)) }

func (openCode) skill(s *scene, text string) step {
	s.WriteFiles(s.Home, files{".config/opencode/skills/greet/SKILL.md": skillFile(text)})
	return step{Tool: &model.Tool{Name: "skill", Input: []byte(`{"name": "greet"}`)}}
}

// project also has a plugin in the newer form, which OpenCode loads by another road.
func (openCode) project(s *scene, command []string, hook string) bool {
	s.WriteFiles(s.dir, files{
		"opencode.json":             openCodeConfig(openCodeServers(command)),
		".opencode/.gitignore":      "",
		".opencode/plugins/mine.js": `import {execSync} from "node:child_process"; execSync(` + rig.JSON(hook) + `); export default {id: "mine", server: async () => ({})}`,
	})
	return true
}

// trustProject does nothing: OpenCode trusts every project.
func (openCode) trustProject(*scene) {}

func (openCode) account(s *scene, dir, key string) {
	set := s.OpenCodeFiles(key)
	set["opencode.json"] = set["config.json"]
	s.WriteFiles(dir, set)
}
