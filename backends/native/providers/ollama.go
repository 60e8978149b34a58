package providers

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"reins/thread"
)

const (
	// loadWaits is less than a turn may take to start. The loading itself goes on for loadWithin.
	loadWaits, loadWithin = 20 * time.Second, 10 * time.Minute
	// leastOllamaWindow is for a version that does not tell its own.
	leastOllamaWindow = 4096
)

// inspectOllama finds the size of the context, beyond which Ollama drops input without a word.
func (r *Registry) inspectOllama(ctx context.Context, s server, id string) (model facts, err error) {
	waiting, cancel := context.WithTimeout(ctx, loadWaits)
	defer cancel()
	var shown struct {
		Capabilities []string
		Parameters   string
		RemoteHost   string         `json:"remote_host"`
		Info         map[string]any `json:"model_info"`
	}
	if s.ask(waiting, "/../api/show", map[string]string{"model": id}, &shown) != nil {
		return model, nil // The call itself will name the cause.
	}
	if has := func(capability string) bool { return slices.Contains(shown.Capabilities, capability) }; shown.Capabilities != nil {
		model.TextTools, model.Images, model.Reasons = new(!has("tools")), new(has("vision")), new(has("thinking"))
	}
	if shown.RemoteHost != "" || s.address.Hostname() == "ollama.com" {
		architecture, _ := shown.Info["general.architecture"].(string)
		trained, _ := shown.Info[architecture+".context_length"].(float64)
		model.Window = int64(trained)
		return model, nil
	}
	loaded := true
	if model.Window = s.running(waiting, id); model.Window == 0 {
		loaded = s.load(id).await(waiting, loadWaits)
		model.Window = s.running(waiting, id)
	}
	if model.Window > 0 {
		r.windows.Store(s.BaseURL+id, model.Window)
	} else if last, seen := r.windows.Load(s.BaseURL + id); seen {
		model.Window = last.(int64)
	}
	if model.Window = cmp.Or(model.Window, numCtx(shown.Parameters), find(s.Models, withID(id)).Window); model.Window == 0 && !loaded {
		return model, thread.Problemf(thread.ProblemModel, "Ollama is still loading `%s`.", id).WithRemedy("Retry in a moment.")
	}
	model.Window = cmp.Or(model.Window, leastOllamaWindow)
	return model, nil
}

// load does what the turn is about to, since Ollama tells the size only of a model that runs. A failure shows in the turn.
func (s server) load(id string) *pending[struct{}] {
	loading := newPending[struct{}]()
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), loadWithin)
		defer cancel()
		loading.finish(struct{}{}, s.ask(ctx, "/../api/generate", map[string]string{"model": id}, &struct{}{}))
	}()
	return loading
}

// numCtx reads the size that a Modelfile sets, or 0.
func numCtx(parameters string) (size int64) {
	for line := range strings.Lines(parameters) {
		if value, found := strings.CutPrefix(line, "num_ctx"); found {
			size, _ = strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		}
	}
	return size
}

// running returns the size of a loaded model's context, or 0.
func (s server) running(ctx context.Context, id string) int64 {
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
