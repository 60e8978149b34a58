package native

import (
	"context"
	"errors"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/backends/native/llm/connect"
	"reins/backends/native/providers"
	"reins/thread"
)

func (b Backend) OneShot(ctx context.Context, place backends.Place, aside backends.Aside) (string, error) {
	choice, err := b.Providers.Small(ctx, place.Env, aside.Model)
	if err != nil {
		return "", err
	}
	reply, err := askOnce(ctx, choice, aside)
	if err != nil {
		return "", err
	}
	return reply.Message.Said(), nil
}

// Chore asks the cheaper model of the aside's model and that profile, or else the provider's small one. What was spent is set after an error too.
func (b Backend) Chore(ctx context.Context, env []string, profile string, aside backends.Aside) (backends.Chore, error) {
	choice, err := b.cheapest(ctx, env, aside.Model, profile)
	if err != nil {
		return backends.Chore{}, err
	}
	reply, err := askOnce(ctx, choice, aside)
	if err != nil {
		return backends.Chore{Model: choice.Name()}, err
	}
	if reply.Truncated || reply.Refused {
		err = thread.Problemf(thread.ProblemModel, "The reply of `%s` was cut short.", choice.Name())
	}
	return backends.Chore{Text: reply.Message.Said(), Model: choice.Name(), Usage: choice.Price(reply.Usage)}, err
}

func (b Backend) cheapest(ctx context.Context, env []string, model, profileName string) (providers.Choice, error) {
	choice, err := b.Providers.Resolve(ctx, env, model)
	if err != nil {
		return choice, err
	}
	all, _ := b.Profiles.Load() // A profile that is gone or broken names no model.
	if profile, err := all.Choose(profileName, choice.Model, choice.Local); err == nil && profile.CheaperThan(choice.Model) != "" {
		return b.Providers.Resolve(ctx, env, profile.CheaperThan(choice.Model))
	}
	return b.Providers.Small(ctx, env, choice.Name())
}

func askOnce(ctx context.Context, choice providers.Choice, aside backends.Aside) (llm.Reply, error) {
	question := &llm.Message{Role: llm.User, Parts: []llm.Part{{Kind: llm.Text, Text: aside.Prompt}}}
	request := llm.Request{Model: choice.Model, System: aside.System, Messages: []*llm.Message{question}}
	reply, err := connect.New(choice.Endpoint, choice.Model).Stream(ctx, request, func(llm.Delta) {})
	if failed, ok := errors.AsType[*llm.Error](err); ok {
		return reply, modelProblem(choice.Model, failed)
	}
	return reply, err
}
