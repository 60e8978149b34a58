package acp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"reins/backends"
	"reins/thread"
)

const (
	modelOption  = "model"
	effortOption = "thought_level"
	// usualEffort is the choice that leaves the effort to the provider.
	usualEffort = "default"
)

func flatten(choices []choice) (flat []choice) {
	for _, c := range choices {
		if c.Value != "" {
			flat = append(flat, c)
		}
		flat = append(flat, flatten(c.Options)...)
	}
	return flat
}

func (s *session) option(category string) option {
	if i := slices.IndexFunc(s.options, func(o option) bool { return o.Category == category }); i >= 0 {
		return s.options[i]
	}
	return option{}
}

// noteModels reads a session's options, or else the older list of models.
func (s *session) noteModels(result opened) {
	s.options = result.ConfigOptions
	s.model = cmp.Or(s.option(modelOption).CurrentValue, result.Models.CurrentModelID)
	for _, c := range flatten(s.option(modelOption).Options) {
		s.models = append(s.models, backends.Model{ID: c.Value, Label: cmp.Or(c.Name, c.Value), Description: c.Description})
	}
	for _, m := range result.Models.AvailableModels {
		if s.modelCalled(m.ModelID).Label == "" {
			s.models = append(s.models, backends.Model{ID: m.ModelID, Label: cmp.Or(m.Name, m.ModelID), Description: m.Description})
		}
	}
	if s.model != "" && s.modelCalled(s.model).Label == "" {
		s.models = append(s.models, backends.Model{ID: s.model, Label: s.model})
	}
}

// modelCalled has no label if the model is not on offer.
func (s *session) modelCalled(id string) backends.Model {
	if i := slices.IndexFunc(s.models, func(m backends.Model) bool { return m.ID == id }); i >= 0 {
		return s.models[i]
	}
	return backends.Model{ID: id}
}

// listModels adds the efforts, which an agent tells only for the chosen model. Only an
// agent that is known to store no such choice is taken through its models.
func (s *session) listModels(ctx context.Context) ([]backends.Model, error) {
	models := slices.Clone(s.models)
	for i := range models {
		model := &models[i]
		model.Default = model.ID == s.standard
		if !model.Default && !s.plugged {
			continue
		}
		if err := s.chooseModel(ctx, model.ID); err != nil {
			return models, err
		}
		for _, c := range flatten(s.option(effortOption).Options) {
			if c.Value != usualEffort {
				model.Efforts = append(model.Efforts, c.Value)
			}
		}
	}
	return models, nil
}

// choose makes the settings the session's.
func (s *session) choose(ctx context.Context, settings thread.Settings) error {
	s.choosing.Lock()
	defer s.choosing.Unlock()
	if err := s.chooseModel(ctx, cmp.Or(settings.Model, s.standard)); err != nil {
		return err
	}
	efforts := s.option(effortOption)
	if slices.ContainsFunc(flatten(efforts.Options), func(c choice) bool { return c.Value == usualEffort }) {
		s.firstEffort = usualEffort
	}
	s.firstEffort = cmp.Or(s.firstEffort, efforts.CurrentValue)
	if effort := cmp.Or(settings.Effort, s.firstEffort); efforts.ID != "" && effort != efforts.CurrentValue {
		return s.refused("effort", effort, s.set(ctx, efforts.ID, effort))
	}
	return nil
}

func (s *session) chooseModel(ctx context.Context, id string) (err error) {
	if id == s.model {
		return nil
	}
	if option := s.option(modelOption); option.ID != "" {
		err = s.set(ctx, option.ID, id)
	} else {
		_, err = ask[struct{}](ctx, s.peer, "session/set_model", object{"sessionId": s.id, "modelId": id})
	}
	if err == nil {
		s.locked(func() { s.model, s.firstEffort = id, "" })
	}
	return s.refused("model", id, err)
}

func (s *session) set(ctx context.Context, id, value string) error {
	result, err := ask[opened](ctx, s.peer, sdk.AgentMethodSessionSetConfigOption, object{"sessionId": s.id, "configId": id, "value": value})
	if len(result.ConfigOptions) > 0 {
		s.options = result.ConfigOptions
	}
	return err
}

func (s *session) refused(what, value string, err error) error {
	if refusal, ok := errors.AsType[*sdk.RequestError](err); ok {
		problem := thread.Invalidf("%s does not offer the %s `%s`.", s.label, what, value).WithRemedy("Choose another %s.", what)
		problem.Detail = cause(refusal)
		return problem
	}
	return err
}
