package stage

import (
	"errors"
	"fmt"
	"path/filepath"

	"mvdan.cc/sh/v3/syntax"
)

const gitConfig = `[user]
	name = Reins tests
	email = tests@example.invalid
[init]
	defaultBranch = main
[maintenance]
	auto = false
`

// CodexConfig is a config.toml that points Codex at the stage's model with that key. It has only
// dotted top-level keys, so a test can append both keys and tables.
func (s *Stage) CodexConfig(key string) string {
	// Codex retries a request silently, and a stream aloud. With multi_agent_v2
	// this model gets the subagent tools that the newer ones have.
	return fmt.Sprintf(`model = "gpt-5.5"
model_provider = "scripted"
model_providers.scripted.name = "Scripted model"
model_providers.scripted.base_url = "%s/v1"
model_providers.scripted.wire_api = "responses"
model_providers.scripted.experimental_bearer_token = %q
model_providers.scripted.request_max_retries = 0
model_providers.scripted.stream_max_retries = 2
check_for_update_on_startup = false
analytics.enabled = false
features.apps = false
features.plugins = false
features.multi_agent_v2 = true
`, s.Model.URL, key)
}

// furnish builds the environment and fills the home folder.
func (s *Stage) furnish() error {
	path, err := s.buildPath()
	if err != nil {
		return err
	}
	quotedPath, err := syntax.Quote(path, syntax.LangPOSIX)
	if err != nil {
		return err
	}
	s.Env = []string{
		"HOME=" + s.Home,
		"REINS_HOME=" + s.ReinsHome,
		"PATH=" + path,
		"SHELL=/bin/bash",
		"LANG=C.UTF-8",
		"TMPDIR=" + filepath.Join(s.Root, "tmp"),
		"GIT_CONFIG_NOSYSTEM=1",
		"ANTHROPIC_BASE_URL=" + s.Model.URL,
		"ANTHROPIC_API_KEY=" + Key,
		keyVariable + "=" + Key,
		"CLAUDE_CODE_TMPDIR=" + filepath.Join(s.Root, "tmp"),
		"CLAUDE_CODE_MAX_RETRIES=2",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
	if err := errors.Join(s.Configure(nil), s.furnishSpare()); err != nil {
		return err
	}
	return WriteFiles(s.Root, map[string]string{
		"tmp/.keep": "",
		// A login shell first runs /etc/profile, which sets a PATH of its own.
		"home/.profile":              "export PATH=" + quotedPath + "\n",
		"home/.gitconfig":            gitConfig,
		"home/.claude/settings.json": "{}\n",
		"home/.codex/config.toml":    s.CodexConfig(Key),
	})
}
