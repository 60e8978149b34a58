package providers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

const (
	anthropic  = "anthropic"
	openAI     = "openai"
	openRouter = "openrouter"
	gemini     = "gemini"
	ollama     = "ollama"
	llamaCpp   = "llamacpp"
	lmStudio   = "lmstudio"
	compatible = "compatible"
)

var kinds = []backends.ProviderKind{
	{Name: anthropic, Label: "Anthropic", API: "anthropic", BaseURL: "https://api.anthropic.com", KeyEnv: "ANTHROPIC_API_KEY", KeysAt: "https://console.anthropic.com/settings/keys"},
	{Name: openAI, Label: "OpenAI", API: "responses", BaseURL: "https://api.openai.com/v1", KeyEnv: "OPENAI_API_KEY", KeysAt: "https://platform.openai.com/api-keys"},
	{Name: openRouter, Label: "OpenRouter", API: "chat", BaseURL: "https://openrouter.ai/api/v1", KeyEnv: "OPENROUTER_API_KEY", KeysAt: "https://openrouter.ai/keys"},
	{Name: gemini, Label: "Gemini", API: "chat", BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai", KeyEnv: "GEMINI_API_KEY", KeysAt: "https://aistudio.google.com/apikey"},
	{Name: ollama, Label: "Ollama", API: "chat", BaseURL: "http://127.0.0.1:11434", Local: true},
	{Name: llamaCpp, Label: "llama.cpp", API: "chat", BaseURL: "http://127.0.0.1:8080", Local: true},
	{Name: lmStudio, Label: "LM Studio", API: "chat", BaseURL: "http://127.0.0.1:1234", Local: true},
	{Name: compatible, Label: "Other compatible server", API: "chat"},
}

// kindOf returns the zero kind for a name that is none.
func kindOf(name string) backends.ProviderKind {
	return find(kinds, func(kind backends.ProviderKind) bool { return kind.Name == name })
}

// find returns the first match, or the zero value.
func find[T any](list []T, matches func(T) bool) (found T) {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return found
}

func validate(setUp backends.ModelSetUp) error {
	for i, provider := range setUp.Providers {
		if err := validateProvider(provider); err != nil {
			return err
		}
		if slices.ContainsFunc(setUp.Providers[:i], named(provider.Name)) {
			return thread.Invalidf("There are two providers named `%s`.", provider.Name)
		}
	}
	names := setUp.Fallbacks
	if setUp.DefaultModel != "" {
		names = append(slices.Clip(names), setUp.DefaultModel)
	}
	for _, name := range names {
		if _, _, err := split(name); err != nil {
			return err
		}
	}
	if setUp.Retries != nil && *setUp.Retries < 0 {
		return thread.Invalidf("The number of retries is negative.")
	}
	return nil
}

func validateProvider(p backends.Provider) error {
	kind := kindOf(p.Kind)
	switch {
	case !regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,39}$`).MatchString(p.Name):
		return thread.Invalidf("`%s` cannot be a provider's name.", p.Name).WithRemedy("Use up to 40 lower-case letters, digits and dashes.")
	case kind.Name == "":
		var names []string
		for _, kind := range kinds {
			names = append(names, kind.Name)
		}
		return thread.Invalidf("The provider `%s` cannot be of the kind `%s`.", p.Name, p.Kind).WithRemedy("Choose one of %s.", strings.Join(names, ", "))
	case !slices.Contains([]llm.API{"", llm.Messages, llm.Responses, llm.Chat}, llm.API(p.API)):
		return thread.Invalidf("The provider `%s` cannot speak `%s`.", p.Name, p.API).WithRemedy("Choose one of anthropic, responses, chat.")
	case !regexp.MustCompile(`^([A-Z_][A-Z0-9_]*|[a-z_]*)$`).MatchString(p.KeyEnv): // It is not quoted, as it may be the key itself.
		return thread.Invalidf("The key variable of `%s` is not a variable's name.", p.Name).WithRemedy("Give a name such as `MY_API_KEY`, not the key.")
	}
	for _, model := range p.Models {
		price := cmp.Or(model.Price, &backends.Price{})
		if strings.TrimSpace(model.ID) == "" {
			return thread.Invalidf("A model of `%s` has no id.", p.Name)
		} else if min(model.Window, model.MaxOutput) < 0 || min(price.Input, price.Output, price.CacheRead, price.CacheWrite) < 0 {
			return thread.Invalidf("A limit or price of `%s/%s` is negative.", p.Name, model.ID)
		}
	}
	_, err := addressOf(p, cmp.Or(p.BaseURL, kind.BaseURL))
	return err
}

func named(name string) func(backends.Provider) bool {
	return func(p backends.Provider) bool { return p.Name == name }
}

// split takes a model's name apart. The id may hold slashes of its own.
func split(name string) (provider, id string, err error) {
	if provider, id, _ = strings.Cut(strings.TrimSpace(name), "/"); provider == "" || id == "" {
		err = thread.Problemf(thread.ProblemModel, "`%s` does not name a provider and a model.", name).WithRemedy("Write it as `provider/model`.")
	}
	return provider, id, err
}
