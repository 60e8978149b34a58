package model

import "net/http"

// Any model id is answered. These behave in ways of their own.
const (
	// Gemini, on Chat Completions, streams calls as Gemini does and wants its thought signatures back.
	Gemini = "gemini-scripted"
	// NoTools turns away a request that offers tools, as Ollama does for a model without a tool API.
	NoTools = "scripted-no-tools"
)

// Listed are the ids that GET /v1/models gives on OpenAI's APIs, and ListedByAnthropic those on Anthropic's.
var (
	Listed            = []string{"gpt-5.5", "gpt-5.4", "scripted", Gemini, NoTools}
	ListedByAnthropic = []string{"claude-sonnet-4-6", "claude-opus-4-6", "claude-haiku-4-5"}
)

func listModels(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("client_version") {
		// Codex asks for a list in a format of its own, and does without.
		http.NotFound(w, r)
		return
	}
	var models []object
	if r.Header.Get("Anthropic-Version") != "" {
		for _, id := range ListedByAnthropic {
			models = append(models, object{"id": id, "type": "model", "display_name": id, "created_at": "2026-01-01T00:00:00Z"})
		}
	} else {
		for _, id := range Listed {
			models = append(models, object{"id": id, "object": "model", "created": 1, "owned_by": "scripted"})
		}
	}
	writeJSON(w, http.StatusOK, object{"object": "list", "data": models, "has_more": false})
}
