package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

// setup is what an app server says of itself, its user and its configuration.
type setup struct {
	version string
	// home is the configuration folder.
	home    string
	config  config
	models  []model
	account *thread.Account
	// subscribed means a ChatGPT sign-in.
	subscribed bool
}

type config struct {
	Model      string                     `json:"model"`
	Effort     string                     `json:"model_reasoning_effort"`
	Summary    string                     `json:"model_reasoning_summary"`
	Developer  string                     `json:"developer_instructions"`
	WebSearch  string                     `json:"web_search"`
	Provider   string                     `json:"model_provider"`
	BaseURL    string                     `json:"openai_base_url"`
	MCPServers map[string]json.RawMessage `json:"mcp_servers"`
	Providers  map[string]struct {
		Name   string
		EnvKey string `json:"env_key"`
	} `json:"model_providers"`
}

type model struct {
	ID, DisplayName, Description, DefaultReasoningEffort string
	IsDefault                                            bool
	SupportedReasoningEfforts                            []struct{ ReasoningEffort string }
}

// greet shakes hands and reads the setup. With an error, it returns what it had learned.
func (b backend) greet(ctx context.Context, c *client, place backends.Place) (s setup, err error) {
	hello, err := ask[struct{ UserAgent, CodexHome string }](ctx, c, "initialize", object{
		"clientInfo":   object{"name": "reins", "title": "Reins", "version": "1"},
		"capabilities": object{"experimentalApi": true, "optOutNotificationMethods": []string{"turn/diff/updated"}},
	})
	if err != nil {
		return s, err
	}
	s.home = hello.CodexHome
	_, version, _ := strings.Cut(hello.UserAgent, "/")
	s.version, _, _ = strings.Cut(version, " ")
	if err := c.process.WriteJSON(ctx, object{"method": "initialized"}); err != nil {
		return s, err
	}
	read, err := ask[struct{ Config config }](ctx, c, "config/read", object{"cwd": place.Dir})
	if err != nil {
		return s, err
	}
	s.config = read.Config
	if s.models, err = list[model](ctx, c, "model/list", object{}); err != nil {
		return s, err
	}
	err = s.readAccount(ctx, c, place.Env, b.Traits().SignInCommand)
	return s, err
}

// list reads every page of a list.
func list[T any](ctx context.Context, c *client, method string, params object) (all []T, err error) {
	for {
		page, err := ask[struct {
			Data       []T
			NextCursor string
		}](ctx, c, method, params)
		all = append(all, page.Data...)
		if err != nil || page.NextCursor == "" {
			return all, err
		}
		params["cursor"] = page.NextCursor
	}
}

func (s *setup) readAccount(ctx context.Context, c *client, env []string, signIn string) error {
	read, err := ask[struct {
		Account            struct{ Type, Email, PlanType string }
		RequiresOpenaiAuth bool
	}](ctx, c, "account/read", object{})
	provider := s.config.Providers[s.config.Provider]
	key := proc.Getenv(env, provider.EnvKey)
	switch account := read.Account; {
	case err != nil:
		return err
	case provider.EnvKey != "" && key == "":
		return thread.Problemf(thread.ProblemSignedOut, "Codex has no key for the provider `%s`: `%s` is not set.", s.config.Provider, provider.EnvKey).
			WithRemedy("Export it in your shell's profile, then restart Reins.")
	case provider.EnvKey != "":
		s.account = &thread.Account{Label: "API key for " + cmp.Or(provider.Name, s.config.Provider), Address: backends.Fingerprint(key)}
	case !read.RequiresOpenaiAuth:
		s.account = &thread.Account{Label: cmp.Or(provider.Name, s.config.Provider, "Custom provider")}
	case account.Type == "":
		return thread.Problemf(thread.ProblemSignedOut, "Codex is not signed in.").WithRemedy("Run `%s` in a terminal.", signIn)
	case account.Type == "apiKey":
		status, _ := ask[struct{ AuthToken string }](ctx, c, "getAuthStatus", object{"includeToken": true}) // The label can do without.
		s.account = &thread.Account{Label: "API key", Address: backends.Fingerprint(status.AuthToken)}
	case account.Type == "chatgpt":
		s.account, s.subscribed = &thread.Account{Label: strings.TrimSpace("ChatGPT " + account.PlanType), Address: account.Email}, true
	default:
		s.account = &thread.Account{Label: account.Type}
	}
	return nil
}

// defaultModel is the model that the user configured, or else Codex's own choice.
func (s setup) defaultModel() string {
	if i := slices.IndexFunc(s.models, func(m model) bool { return m.IsDefault }); i >= 0 {
		return cmp.Or(s.config.Model, s.models[i].ID)
	}
	return s.config.Model
}

// offered lists the catalogue, led by the user's configured model if that is not in it.
func (s setup) offered() (models []backends.Model) {
	chosen := s.defaultModel()
	for _, m := range s.models {
		offer := backends.Model{ID: m.ID, Label: cmp.Or(m.DisplayName, m.ID), Description: m.Description, Default: m.ID == chosen, DefaultEffort: m.DefaultReasoningEffort}
		for _, effort := range m.SupportedReasoningEfforts {
			offer.Efforts = append(offer.Efforts, effort.ReasoningEffort)
		}
		if offer.Default || slices.Contains(offer.Efforts, s.config.Effort) {
			offer.DefaultEffort = cmp.Or(s.config.Effort, offer.DefaultEffort)
		}
		models = append(models, offer)
	}
	if chosen != "" && !slices.ContainsFunc(models, func(m backends.Model) bool { return m.Default }) {
		models = slices.Insert(models, 0, backends.Model{ID: chosen, Label: chosen, Default: true, DefaultEffort: s.config.Effort})
	}
	return models
}

// resolve names the model and effort, since Codex takes a missing one to mean "as in the last turn".
func (s setup) resolve(settings thread.Settings) thread.Settings {
	settings.Model = cmp.Or(settings.Model, s.defaultModel())
	for _, m := range s.offered() {
		if m.ID == settings.Model {
			settings.Effort = cmp.Or(settings.Effort, m.DefaultEffort)
		}
	}
	return settings
}

// webSearch is the provider's search of its own index, unless the user has turned searching off. A live search
// can open any address and passes no hook; Codex changes to it by itself in a turn with full access.
func (s setup) webSearch() string {
	if s.config.WebSearch == "disabled" {
		return s.config.WebSearch
	}
	return "cached"
}

type skill struct {
	Name, Description, Path string
	Enabled                 bool
}

func listSkills(ctx context.Context, c *client, dir string) (skills []skill, err error) {
	folders, err := list[struct{ Skills []skill }](ctx, c, "skills/list", object{"cwds": []string{dir}, "forceReload": true})
	for _, folder := range folders {
		skills = append(skills, folder.Skills...)
	}
	return slices.DeleteFunc(skills, func(s skill) bool { return !s.Enabled }), err
}
