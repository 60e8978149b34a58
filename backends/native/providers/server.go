package providers

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

// server asks an endpoint about its models.
type server struct {
	source
	llm.Endpoint
}

// errUnlisted is an answer that is not the one asked for. Many servers have no list, and work all the same.
var errUnlisted = errors.New("the server does not list its models")

// ask gets a path below the address's "/v1", or beside it with "/..". With a body it posts.
func (s server) ask(ctx context.Context, path string, body, answer any) error {
	target := s.BaseURL + path
	if beside, found := strings.CutPrefix(path, "/.."); found {
		target = strings.TrimSuffix(s.BaseURL, "/v1") + beside
	}
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		data, _ = json.Marshal(body) // It is a map of strings.
	}
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(data))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if apiOf(s.Provider) == llm.Messages && !s.kind.Local {
		request.Header.Set("Anthropic-Version", "2023-06-01")
		request.Header.Set("X-Api-Key", s.Key)
	} else if s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	}
	// A redirect would take the key along.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return s.unreachable(failed.Err.Error())
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusUnauthorized {
		return s.rejected("")
	} else if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, 32<<20)).Decode(answer) != nil {
		return errUnlisted
	}
	return nil
}

func (s source) unreachable(detail string) error {
	problem := thread.Problemf(thread.ProblemModel, "Nothing answers at `%s`.", s.address).WithRemedy("Check the address, and that the server runs and can be reached.")
	problem.Detail = detail
	return problem
}

func (s source) rejected(detail string) error {
	problem := thread.Problemf(thread.ProblemSignedOut, "`%s` does not accept the key.", s.Name).WithRemedy("Enter a valid one in Settings, under Models.")
	if problem.Detail = detail; s.fingerprint() == "" {
		problem.Message = "`" + s.Name + "` wants a key."
	}
	return problem
}

// listedModel is an entry of a list of models, with the fields of every dialect.
type listedModel struct {
	ID string `json:"id"`
	// Anthropic
	MaxInput  int64 `json:"max_input_tokens"`
	MaxTokens int64 `json:"max_tokens"`
	// vLLM, Groq
	MaxModelLen   int64 `json:"max_model_len"`
	ContextWindow int64 `json:"context_window"`
	// OpenRouter
	ContextLength int64 `json:"context_length"`
	TopProvider   struct {
		MaxOutput int64 `json:"max_completion_tokens"`
	} `json:"top_provider"`
	Architecture struct {
		Inputs []string `json:"input_modalities"`
	} `json:"architecture"`
	Parameters []string        `json:"supported_parameters"`
	Pricing    json.RawMessage `json:"pricing"`
}

func (s server) models(ctx context.Context) (models []facts, err error) {
	path := "/models"
	if s.kind.Local {
		path = "/../v1/models"
	} else if apiOf(s.Provider) == llm.Messages {
		path = "/v1/models?limit=1000"
	}
	var list struct{ Data []listedModel }
	err = s.ask(ctx, path, nil, &list)
	for _, m := range list.Data {
		model := facts{ID: m.ID, Window: max(0, cmp.Or(m.ContextLength, m.MaxInput, m.MaxModelLen, m.ContextWindow))}
		switch s.Kind {
		case anthropic:
			model.MaxOutput = m.MaxTokens
		case gemini:
			model.ID = strings.TrimPrefix(m.ID, "models/")
		case openRouter:
			model.MaxOutput, model.Price = min(m.TopProvider.MaxOutput, 64_000), perToken(m.Pricing) // It holds back credit for the whole limit.
			if m.Architecture.Inputs != nil {
				model.Images = new(slices.Contains(m.Architecture.Inputs, "image"))
			}
			if m.Parameters != nil {
				model.TextTools, model.Reasons = new(!slices.Contains(m.Parameters, "tools")), new(slices.Contains(m.Parameters, "reasoning"))
			}
		}
		if model.ID != "" {
			models = append(models, model)
		}
	}
	return models, err
}

// perToken reads OpenRouter's prices. A negative one depends on where the call is routed.
func perToken(pricing json.RawMessage) *backends.Price {
	p := struct {
		Input      float64 `json:"prompt,string"`
		Output     float64 `json:"completion,string"`
		CacheRead  float64 `json:"input_cache_read,string"`
		CacheWrite float64 `json:"input_cache_write,string"`
	}{Input: -1, Output: -1}
	if json.Unmarshal(pricing, &p) != nil || min(p.Input, p.Output) < 0 {
		return nil
	}
	return &backends.Price{Input: p.Input * 1e6, Output: p.Output * 1e6, CacheRead: p.CacheRead * 1e6, CacheWrite: p.CacheWrite * 1e6}
}
