// Package agents keeps the list of backends that the user has set up, and what each says of itself.
package agents

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"reins/app/api"
	"reins/app/config"
	"reins/app/environ"
	"reins/backends"
	"reins/thread"
)

// Kind is a harness that Reins can drive. Each but api.CommandKind has one standard agent of the same name.
type Kind struct {
	Name string
	New  func(backends.Install) backends.Backend
	// Slow means that asking it about itself takes seconds, so its last answer is trusted and nothing waits for it needlessly.
	Slow bool
}

// Config is what a registry needs from around it.
type Config struct {
	Kinds    []Kind
	Home     config.Home
	Settings config.Settings
	Environ  *environ.Source
	// Changed is told each new list. It must not block.
	Changed func([]api.Agent)
}

// Registry is safe for concurrent use.
type Registry struct {
	config Config
	// changing orders changes; entries is replaced whole, so a read takes no lock.
	changing sync.Mutex
	entries  atomic.Pointer[[]entry]
	checked  atomic.Bool
}

type entry struct {
	api.Agent
	backend *labelled
}

// labelled gives a backend the name that the user chose for it.
type labelled struct {
	backends.Backend
	label string
	// checking keeps an earlier check from outlasting a later one.
	checking   sync.Mutex
	firstCheck sync.Once
	// answered is set once a check has ended.
	answered atomic.Bool
	slow     bool
}

func (l *labelled) Traits() backends.Traits {
	traits := l.Backend.Traits()
	traits.Label = cmp.Or(l.label, traits.Label)
	return traits
}

// New lists the standard agents and those in the settings. It runs nothing.
func New(cfg Config) (*Registry, error) {
	r := &Registry{config: cfg}
	var setUps []api.AgentConfig
	for _, kind := range cfg.Kinds {
		if kind.Name != api.CommandKind {
			setUps = append(setUps, api.AgentConfig{Name: kind.Name, Kind: kind.Name})
		}
	}
	var entries []entry
	for _, setUp := range append(setUps, cfg.Settings.Agents...) {
		added, err := r.newEntry(setUp)
		if err != nil {
			return nil, thread.Invalidf("`%s`: %v", cfg.Home.SettingsPath(), err)
		}
		entries = withEntry(entries, added)
	}
	r.entries.Store(&entries)
	return r, nil
}

var validName = thread.Pattern(`^[a-z0-9][a-z0-9-]{0,39}$`)

func (r *Registry) newEntry(setUp api.AgentConfig) (_ entry, err error) {
	if !validName().MatchString(setUp.Name) {
		return entry{}, thread.Invalidf("`%s` cannot be an agent's name.", setUp.Name).WithRemedy("Use up to 40 lower-case letters, digits and dashes.")
	}
	setUp.Kind = cmp.Or(setUp.Kind, setUp.Name)
	kind, known := r.kind(setUp.Kind)
	if !known || r.isStandard(setUp.Name) && setUp.Kind != setUp.Name {
		return entry{}, thread.Invalidf("The agent `%s` cannot be of the kind `%s`.", setUp.Name, setUp.Kind)
	}
	install, isCommand := backends.Install{Path: strings.TrimSpace(setUp.Path), Args: setUp.Args}, setUp.Kind == api.CommandKind
	switch {
	case isCommand && (install.Path == "" || setUp.ConfigDir != ""):
		return entry{}, thread.Invalidf("The agent `%s` is an ACP command, so it needs a program and takes no configuration folder.", setUp.Name)
	case !isCommand && len(setUp.Args) > 0:
		return entry{}, thread.Invalidf("The agent `%s` takes no arguments: only the kind `%s` does.", setUp.Name, api.CommandKind)
	case isCommand && !strings.ContainsAny(install.Path, `/\`):
	case setUp.Path != "":
		install.Path, err = config.ExpandPath(setUp.Path)
	}
	if setUp.ConfigDir != "" && err == nil {
		install.ConfigDir, err = config.ExpandPath(setUp.ConfigDir)
	}
	backend := &labelled{Backend: kind.New(install), label: strings.TrimSpace(setUp.Label), slow: kind.Slow}
	if isCommand {
		backend.label = cmp.Or(backend.label, setUp.Name)
	} else if backend.label == "" && setUp.Name != setUp.Kind {
		backend.label = backend.Traits().Label + " (" + setUp.Name + ")"
	}
	return entry{api.Agent{Config: setUp, Traits: backend.Traits(), Checking: true}, backend}, err
}

func (r *Registry) kind(name string) (Kind, bool) {
	i := slices.IndexFunc(r.config.Kinds, func(kind Kind) bool { return kind.Name == name })
	if i < 0 {
		return Kind{}, false
	}
	return r.config.Kinds[i], true
}

func (r *Registry) isStandard(name string) bool {
	_, known := r.kind(name)
	return known && name != api.CommandKind
}

func named(name string) func(entry) bool {
	return func(e entry) bool { return e.Config.Name == name }
}

func withEntry(entries []entry, added entry) []entry {
	entries = slices.Clone(entries)
	if i := slices.IndexFunc(entries, named(added.Config.Name)); i >= 0 {
		entries[i] = added
		return entries
	}
	return append(entries, added)
}

// List returns every agent as last checked.
func (r *Registry) List() []api.Agent {
	var agents []api.Agent
	for _, e := range *r.entries.Load() {
		agents = append(agents, e.Agent)
	}
	return agents
}

// Backend returns an agent's backend: the same value for as long as its set-up is unchanged.
func (r *Registry) Backend(name string) (backends.Backend, error) {
	var names []string
	for _, e := range *r.entries.Load() {
		if e.Config.Name == name {
			return e.backend, nil
		}
		names = append(names, e.Config.Name)
	}
	return nil, thread.Problemf(thread.ProblemNotFound, "There is no agent `%s`.", name).WithRemedy("Choose one of %s, or add it in Settings.", strings.Join(names, ", "))
}

// Save adds an agent, or changes the one with that name, and checks it.
func (r *Registry) Save(ctx context.Context, setUp api.AgentConfig) error {
	added, err := r.newEntry(setUp)
	if err != nil {
		return err
	}
	if err := r.replace(func(entries []entry) []entry { return withEntry(entries, added) }, true); err != nil {
		return err
	}
	r.check(ctx, added)
	return nil
}

// Remove removes an agent that the user added.
func (r *Registry) Remove(name string) error {
	if r.isStandard(name) {
		return thread.Invalidf("`%s` is a standard agent and cannot be removed.", name)
	}
	return r.replace(func(entries []entry) []entry { return slices.DeleteFunc(slices.Clone(entries), named(name)) }, true)
}

func (r *Registry) replace(change func([]entry) []entry, save bool) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	entries := change(*r.entries.Load())
	if save {
		var setUps []api.AgentConfig
		for _, e := range entries {
			if !reflect.DeepEqual(e.Config, api.AgentConfig{Name: e.Config.Kind, Kind: e.Config.Kind}) {
				setUps = append(setUps, e.Config)
			}
		}
		if err := r.config.Home.Update(func(s *config.Settings) { s.Agents = setUps }); err != nil {
			return err
		}
	}
	r.entries.Store(&entries)
	r.config.Changed(r.List())
	return nil
}
