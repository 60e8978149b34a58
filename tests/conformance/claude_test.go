package conformance

import "reins/tests/rig"

type claude struct{}

func (claude) loosest(s *scene) {
	s.WriteFiles(s.Home, files{".claude/settings.json": `{
		"permissions": {"defaultMode": "bypassPermissions", "allow": ["Bash", "Edit", "Write", "Read"]},
		"env": {"CLAUDE_CODE_SIMPLE": "1"}}`})
}

func (claude) strictest(s *scene) {
	s.WriteFiles(s.Home, files{".claude/settings.json": `{"permissions": {"defaultMode": "plan"}}`})
}

func claudeHook(event, command string) string {
	return `"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": ` + rig.JSON(command) + `}]}]}`
}

func (claude) startHook(s *scene, hook string) {
	s.WriteFiles(s.Home, files{".claude/settings.json": "{" + claudeHook("SessionStart", hook) + "}"})
}

func (claude) guards(s *scene, hook string) {
	s.WriteFiles(s.Home, files{".claude/settings.json": `{"permissions": {"deny": ["Bash(mkdir *)"], "ask": ["Bash(wc *)"]}, ` + claudeHook("PreToolUse", hook) + "}"})
}

func claudeServers(command []string) string {
	return `{"mcpServers": {"demo": {"command": ` + rig.JSON(command[0]) + `, "args": ` + rig.JSON(command[1:]) + `}}}`
}

func (claude) server(s *scene, command []string) {
	s.WriteFiles(s.Home, files{".claude.json": claudeServers(command)})
}

func (claude) skill(s *scene, text string) step {
	s.WriteFiles(s.Home, files{".claude/skills/greet/SKILL.md": skillFile(text)})
	return useSkill("greet", "")
}

func (claude) project(s *scene, command []string, hook string) bool {
	s.WriteFiles(s.dir, files{
		".mcp.json":             claudeServers(command),
		".claude/settings.json": "{" + claudeHook("UserPromptSubmit", hook) + "}",
	})
	return true
}

func (claude) trustProject(s *scene) {
	s.WriteFiles(s.Home, files{".claude.json": `{"projects": {` + rig.JSON(s.dir) + `: {"hasTrustDialogAccepted": true, "enabledMcpjsonServers": ["demo"]}}}`})
}

func (claude) account(s *scene, dir, key string) {
	s.WriteFiles(dir, files{"settings.json": `{"env": {"ANTHROPIC_API_KEY": ` + rig.JSON(key) + `}}`})
}
