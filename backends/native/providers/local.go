package providers

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	inspectWithin = 2 * time.Second
	loadWithin    = 2 * time.Minute
	// ollamaWindow is the least that Ollama gives a model by default.
	ollamaWindow = 4096
)

// inspect asks a local server how it runs a model now. What it will not say stays unknown.
func (s server) inspect(ctx context.Context, id string) facts {
	if s.Kind == ollama {
		return s.inspectOllama(ctx, id)
	}
	ctx, cancel := context.WithTimeout(ctx, inspectWithin)
	defer cancel()
	if s.Kind == llamaCpp {
		return s.inspectLlamaCpp(ctx, id)
	}
	return s.inspectLMStudio(ctx, id)
}

// inspectOllama loads the model, as the turn is about to: only then does Ollama tell the
// size of the context, beyond which it drops input without a word.
func (s server) inspectOllama(ctx context.Context, id string) (model facts) {
	quick, cancel := context.WithTimeout(ctx, inspectWithin)
	defer cancel()
	var shown struct {
		Capabilities []string
		Parameters   string
		RemoteHost   string         `json:"remote_host"`
		Info         map[string]any `json:"model_info"`
	}
	name := map[string]string{"model": id}
	if s.ask(quick, "/../api/show", name, &shown) != nil {
		return model
	}
	if has := func(capability string) bool { return slices.Contains(shown.Capabilities, capability) }; shown.Capabilities != nil {
		model.TextTools, model.Images, model.Reasons = new(!has("tools")), new(has("vision")), new(has("thinking"))
	}
	if shown.RemoteHost != "" || s.address.Hostname() == "ollama.com" {
		architecture, _ := shown.Info["general.architecture"].(string)
		trained, _ := shown.Info[architecture+".context_length"].(float64)
		model.Window = int64(trained)
		return model
	}
	if model.Window = s.ollamaRunning(quick, id); model.Window == 0 {
		loading, cancel := context.WithTimeout(ctx, loadWithin)
		defer cancel()
		_ = s.ask(loading, "/../api/generate", name, &struct{}{}) // If it fails, so will the turn, with the cause.
		model.Window = s.ollamaRunning(loading, id)
	}
	var set int64
	if words := strings.Fields(shown.Parameters); slices.Contains(words[:max(0, len(words)-1)], "num_ctx") {
		set, _ = strconv.ParseInt(words[slices.Index(words, "num_ctx")+1], 10, 64)
	}
	model.Window = cmp.Or(model.Window, set, find(s.Models, withID(id)).Window, ollamaWindow)
	return model
}

func (s server) ollamaRunning(ctx context.Context, id string) int64 {
	var running struct {
		Models []struct {
			Name   string
			Window int64 `json:"context_length"`
		}
	}
	_ = s.ask(ctx, "/../api/ps", nil, &running)
	for _, model := range running.Models {
		if strings.EqualFold(model.Name, id) || strings.EqualFold(model.Name, id+":latest") {
			return model.Window
		}
	}
	return 0
}

func (s server) inspectLlamaCpp(ctx context.Context, id string) facts {
	var props struct {
		Settings struct {
			Window int64 `json:"n_ctx"`
		} `json:"default_generation_settings"`
		Modalities struct{ Vision *bool }
		Template   struct {
			Calls *bool `json:"supports_tool_calls"`
		} `json:"chat_template_caps"`
	}
	_ = s.ask(ctx, "/../props?model="+url.QueryEscape(id), nil, &props)
	return facts{Window: props.Settings.Window, Images: props.Modalities.Vision, TextTools: new(no(props.Template.Calls))}
}

func (s server) inspectLMStudio(ctx context.Context, id string) facts {
	var list struct {
		Data []struct {
			ID, Type     string
			Window       int64 `json:"loaded_context_length"`
			Capabilities []string
		}
	}
	_ = s.ask(ctx, "/../api/v0/models", nil, &list)
	for _, model := range list.Data {
		if model.ID == id {
			return facts{Window: model.Window, Images: new(model.Type == "vlm"), TextTools: new(!slices.Contains(model.Capabilities, "tool_use"))}
		}
	}
	return facts{}
}
