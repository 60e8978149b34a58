package extras

import (
	"cmp"
	"context"
	"strings"
	"time"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/backends/native/llm/connect"
	"reins/backends/native/llm/wire"
	"reins/backends/native/tools/documents"
	"reins/backends/native/tools/websearch"
	"reins/backends/redact"
	"reins/thread"
)

// TrySearch searches as the agent would. The provider's own search is tried with the default model.
func (r *Registry) TrySearch(ctx context.Context, env []string, query string) (trial backends.ToolTrial, err error) {
	if r.SetUp().Search.Service == backends.SearchByProvider {
		trial.Text, err = r.searchByProvider(ctx, env, query)
		return trial, err
	}
	service, err := r.searchService(ctx)
	if err == nil {
		trial.Text, err = service.Search(ctx, query)
	}
	return trial, err
}

func (r *Registry) searchByProvider(ctx context.Context, env []string, query string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	choice, err := r.config.Providers.Resolve(ctx, env, "")
	if err != nil {
		return "", err
	} else if !websearch.IsHostedFor(choice.Model) {
		return "", thread.Invalidf("The default model, `%s`, has no search of its own.", choice.Name()).WithRemedy("Anthropic's and OpenAI's have. SearXNG and Brave work with every model.")
	}
	question := &llm.Message{Role: llm.User, Parts: []llm.Part{{Kind: llm.Text, Text: query}}}
	request := llm.Request{Model: choice.Model, System: "Search the web once for the user's words, then say OK.", Tools: []llm.Tool{websearch.Hosted().Tool}, Messages: []*llm.Message{question}}
	var found []string
	_, err = connect.New(choice.Endpoint, choice.Model).Stream(ctx, request, func(delta llm.Delta) {
		if delta.Search != nil && delta.Search.Done {
			found = append(found, cmp.Or(delta.Search.Outcome(), "Nothing was found."))
		}
	})
	if err != nil {
		return "", thread.Problemf(thread.ProblemModel, "`%s` could not search: %v", choice.Name(), err)
	} else if found == nil {
		return "", thread.Problemf(thread.ProblemModel, "`%s` answered without a search.", choice.Name()).WithRemedy("Try other words.")
	}
	return strings.Join(found, "\n\n"), nil
}

// TryImage generates one, and keeps nothing.
func (r *Registry) TryImage(ctx context.Context, env []string, prompt string) (trial backends.ToolTrial, err error) {
	service, err := r.imageService(ctx, env, r.SetUp().Images)
	if err != nil {
		return trial, err
	}
	picture, err := service.Generate(ctx, prompt, "", "image/png")
	if err == nil {
		trial.Image = wire.DataURL(picture.Preview)
	}
	return trial, err
}

// TryDocuments searches the folders of every project, for the user, whom no rule restricts.
func (r *Registry) TryDocuments(ctx context.Context, env []string, query string) (backends.ToolTrial, error) {
	keys := r.config.Providers
	found, err := r.index.Search(ctx, documents.Query{Text: query, Folders: r.allFolders(), Env: keys.Scrub(env), Redactor: redact.New(keys.Keys(env)...)})
	return backends.ToolTrial{Text: found.String()}, err
}
