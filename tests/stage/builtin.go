package stage

import (
	"encoding/json"
	"maps"

	"reins/tests/model"
)

// The built-in agent's models on a stage. The first is its default.
const (
	OnMessages = "anthropic/claude-sonnet-4-6"
	// OnResponses edits with apply_patch.
	OnResponses = "openai/gpt-5.5"
	OnChat      = "local/scripted"
	// OnText is taught the text protocol, and turns away a request that offers tools.
	OnText   = "local/" + model.NoTools
	OnGemini = "local/" + model.Gemini
)

// keyVariable holds the key of the providers in config.json. OPENAI_API_KEY would reach Codex too.
const keyVariable = "SCRIPTED_API_KEY"

type object = map[string]any

// Configure writes the config.json that the next server reads: the stage's
// own, in which the top-level fields of settings replace their namesakes.
func (s *Stage) Configure(settings map[string]any) error {
	all := object{"defaultModel": OnMessages, "retries": 2, "startSeconds": 90, "providers": s.Providers(200_000)}
	maps.Copy(all, settings)
	text, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return WriteFiles(s.ReinsHome, map[string]string{"config.json": string(text)})
}

// Providers is config.json's list of providers, all served by the stage's model, with a context window of that many tokens.
func (s *Stage) Providers(window int) []map[string]any {
	return []object{{
		"name": "anthropic", "kind": "anthropic", "baseUrl": s.Model.URL,
		"models": []object{{"id": "claude-sonnet-4-6", "window": window}},
	}, {
		"name": "openai", "kind": "openai", "baseUrl": s.Model.URL + "/v1", "keyEnv": keyVariable,
		"models": []object{{"id": "gpt-5.5", "window": window}},
	}, {
		"name": "local", "kind": "compatible", "baseUrl": s.Model.URL + "/v1", "keyEnv": keyVariable,
		"models": []object{{"id": "scripted", "window": window}, {"id": model.Gemini, "window": window}, {"id": model.NoTools, "window": window, "textTools": true}},
	}}
}
