package stage

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"mvdan.cc/sh/v3/syntax"
)

// The models of OpenCode on a stage. The first is its default, and the second edits with apply_patch.
const (
	OpenCodeModel = "scripted/main"
	OpenCodeOther = "scripted/gpt-5.5"
)

// Install puts "opencode" or "gemini" on the PATH. Until then they are only in Spare, since they are slow to start.
func (s *Stage) Install(name string) error {
	return os.Symlink(filepath.Join(s.Spare, name), filepath.Join(s.Bin, name))
}

// OpenCodeLibrary makes OpenCode take its plugins' library for installed in a configuration folder.
var OpenCodeLibrary = map[string]string{"node_modules/.keep": "", "package-lock.json": `{"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}`}

// OpenCodeFiles fill a configuration folder that points OpenCode at the stage's model with that key.
func (s *Stage) OpenCodeFiles(key string) map[string]string {
	const model = `{"reasoning": true, "modalities": {"input": ["text", "image"], "output": ["text"]}, "limit": {"context": 200000, "output": 8000},
		"cost": {"input": 1, "output": 4, "cache_read": 0.25}, "variants": {"low": {"reasoningEffort": "low"}, "high": {"reasoningEffort": "high"}}}`
	files := map[string]string{
		"config.json": fmt.Sprintf(`{"$schema": "https://opencode.ai/config.json", "model": %q, "enabled_providers": ["scripted"],
	"snapshot": false, "compaction": {"tail_turns": 0}, "provider": {"scripted": {"name": "Scripted", "npm": "@ai-sdk/openai-compatible",
	"options": {"baseURL": "%s/v1", "apiKey": %q}, "models": {"main": %s, "gpt-5.5": %[4]s}}}}`, OpenCodeModel, s.Model.URL, key, model),
		"no-models.json": "{}",
	}
	maps.Copy(files, OpenCodeLibrary)
	return files
}

// furnishSpare writes a launcher for each spare harness, with the variables that no other may see.
// The proxy keeps on loopback whatever else they would fetch.
func (s *Stage) furnishSpare() error {
	offline := "HTTPS_PROXY=" + s.Model.URL + " NO_PROXY=127.0.0.1 npm_config_offline=true "
	for name, variables := range map[string]string{
		"opencode": offline + "OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_DEFAULT_PLUGINS=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1 " +
			// Without its catalogue of models and its index of files, it starts in half the time.
			`OPENCODE_MODELS_PATH="$HOME/.config/opencode/no-models.json" OPENCODE_DISABLE_FFF=1 OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER=1`,
		"gemini": offline + "GEMINI_CLI_NO_RELAUNCH=1 GEMINI_API_KEY=" + Key + " GOOGLE_GEMINI_BASE_URL=" + s.Model.URL,
	} {
		program, err := syntax.Quote(pinned(name), syntax.LangPOSIX)
		if err == nil {
			err = WriteFiles(s.Spare, map[string]string{name: "#!/bin/sh\nexport " + variables + "\nexec " + program + ` "$@"` + "\n"})
		}
		if err == nil {
			err = os.Chmod(filepath.Join(s.Spare, name), 0o700)
		}
		if err != nil {
			return err
		}
	}
	if err := WriteFiles(filepath.Join(s.Home, ".config", "opencode"), s.OpenCodeFiles(Key)); err != nil {
		return err
	}
	return WriteFiles(s.Home, map[string]string{".gemini/settings.json": `{"model": {"name": "gemini-2.5-flash"},
	"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false},
	"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}, "tools": {"useRipgrep": false}}`})
}
