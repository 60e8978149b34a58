package providers

import (
	"context"
	"net/url"
	"slices"
)

// inspect asks a local server how it runs a model now. What it will not say stays unknown.
func (r *Registry) inspect(ctx context.Context, s server, id string) (facts, error) {
	if s.Kind == ollama {
		return r.inspectOllama(ctx, s, id)
	}
	ctx, cancel := context.WithTimeout(ctx, listWithin)
	defer cancel()
	if s.Kind == llamaCpp {
		return s.inspectLlamaCpp(ctx, id), nil
	}
	return s.inspectLMStudio(ctx, id), nil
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
