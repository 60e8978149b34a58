package claude

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

// profile is what the harness says of itself in the handshake.
type profile struct {
	Version  string      `json:"claude_code_version"`
	Models   []wireModel `json:"models"`
	Commands []struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		Hint        string `json:"argumentHint"`
		Builtin     bool   `json:"builtin"`
	} `json:"commands"`
	Account struct {
		Email        string `json:"email"`
		Subscription string `json:"subscriptionType"`
		TokenSource  string `json:"tokenSource"`
		KeySource    string `json:"apiKeySource"`
		Provider     string `json:"apiProvider"`
	} `json:"account"`
	HooksApplied *bool `json:"hooks_applied"`

	// Configured is the merged settings files; Applied is what the next turn would use.
	Configured struct {
		Model string            `json:"model"`
		Env   map[string]string `json:"env"`
	} `json:"effective"`
	Applied struct {
		Model  string `json:"model"`
		Effort string `json:"effort"`
	} `json:"applied"`

	env []string
}

type wireModel struct {
	Value       string   `json:"value"`
	Resolved    string   `json:"resolvedModel"`
	Name        string   `json:"displayName"`
	Description string   `json:"description"`
	Efforts     []string `json:"supportedEffortLevels"`
}

func (c *connection) handshake(ctx context.Context, initialize object) (*profile, error) {
	p := &profile{env: c.env}
	initialize["subtype"] = "initialize"
	if err := c.request(ctx, initialize, p); err != nil {
		return nil, err
	}
	// A harness that does not tell its settings is taken to have the stock ones.
	if err := c.request(ctx, object{"subtype": "get_settings"}, p); err != nil && !thread.IsProblem(err, thread.ProblemInvalid) {
		return nil, err
	}
	return p, nil
}

func (b backend) Probe(ctx context.Context, place backends.Place) (backends.Info, error) {
	c, err := b.startAside(place)
	if err != nil {
		return backends.Info{}, err
	}
	defer c.close()
	go c.read(func(*event) {})
	p, err := c.handshake(ctx, object{})
	if err != nil {
		return backends.Info{Path: c.path}, err
	}
	info := backends.Info{Path: c.path, Version: p.Version, Account: p.account(), Models: p.models(), Commands: p.commands()}
	if info.Account == nil {
		return info, b.signedOut()
	}
	return info, nil
}

// getenv gives a variable as the harness sees it: its settings outrank its environment.
func (p *profile) getenv(key string) string {
	return cmp.Or(p.Configured.Env[key], proc.Getenv(p.env, key))
}

var providers = map[string]string{"bedrock": "Amazon Bedrock", "vertex": "Google Vertex AI", "foundry": "Microsoft Foundry"}

// account is nil when the harness is signed out.
func (p *profile) account() *thread.Account {
	a := p.Account
	plan := strings.TrimPrefix(a.Subscription, "Claude ")
	switch {
	case a.Provider != "" && a.Provider != "firstParty":
		return &thread.Account{Label: cmp.Or(providers[a.Provider], a.Provider)}
	case a.TokenSource == "ANTHROPIC_AUTH_TOKEN":
		return &thread.Account{Label: "Auth token", Address: backends.Fingerprint(p.getenv(a.TokenSource))}
	case a.KeySource == "ANTHROPIC_API_KEY":
		return &thread.Account{Label: "API key", Address: backends.Fingerprint(p.getenv(a.KeySource))}
	case plan != "":
		return &thread.Account{Label: strings.ToUpper(plan[:1]) + plan[1:] + " plan", Address: a.Email}
	case a.KeySource != "" && a.KeySource != "none":
		return &thread.Account{Label: "API key", Address: cmp.Or(a.Email, a.KeySource)}
	case a.TokenSource == "none" && a.Email == "":
		return nil
	default:
		return &thread.Account{Label: "Claude account", Address: cmp.Or(a.Email, backends.Fingerprint(p.getenv(a.TokenSource)))}
	}
}

// stockModel is the harness's name for the model it picks when its settings name none.
const stockModel = "default"

// modelFor turns an empty choice into the user's configured model, which the name "default" would ignore.
func (p *profile) modelFor(choice string) string {
	return cmp.Or(choice, p.getenv("ANTHROPIC_MODEL"), p.Configured.Model, stockModel)
}

// resolve turns an alias into the model's full name.
func (p *profile) resolve(name string) string {
	for _, model := range p.Models {
		if model.Value == name {
			return cmp.Or(model.Resolved, name)
		}
	}
	return name
}

// checkEffort refuses an effort that no model has, which the harness would ignore without a word.
func (p *profile) checkEffort(effort string) error {
	var known []string
	for _, model := range p.Models {
		known = append(known, slices.DeleteFunc(slices.Clone(model.Efforts), func(e string) bool { return slices.Contains(known, e) })...)
	}
	if effort == "" || len(known) == 0 || slices.Contains(known, effort) {
		return nil
	}
	return thread.Invalidf("%s has no effort `%s`.", label, effort).WithRemedy("Choose one of %s.", strings.Join(known, ", "))
}

// models lists the stock entry only if it is the default and no named model stands for it.
func (p *profile) models() []backends.Model {
	name := p.modelFor("")
	var models []backends.Model
	fallback := backends.Model{ID: name, Label: name}
	for _, m := range p.Models {
		model := backends.Model{ID: m.Value, Label: cmp.Or(m.Name, m.Value), Description: m.Description, Efforts: m.Efforts}
		if m.Value != stockModel {
			models = append(models, model)
		} else if name == stockModel {
			fallback = model
		}
	}
	i := slices.IndexFunc(models, func(m backends.Model) bool { return p.resolve(m.ID) == p.resolve(name) })
	if i < 0 {
		i, models = 0, slices.Insert(models, 0, fallback)
	}
	models[i].Default, models[i].DefaultEffort = true, p.Applied.Effort
	return models
}

// hiddenCommands are built-in ones that Reins has its own control for, or that serve only the terminal program.
var hiddenCommands = []string{
	"agents", "auto-mode-setup", "clear", "color", "compact", "config", "effort", "fast", "fewer-permission-prompts",
	"focus", "heapdump", "login", "logout", "model", "rename", "workflow-launch-exec",
}

func (p *profile) commands() []backends.Command {
	var commands []backends.Command
	for _, c := range p.Commands {
		if c.Builtin && (slices.Contains(hiddenCommands, c.Name) || strings.HasPrefix(c.Name, "_")) {
			continue
		}
		commands = append(commands, backends.Command{Name: c.Name, Description: c.Description, Hint: c.Hint})
	}
	return commands
}
