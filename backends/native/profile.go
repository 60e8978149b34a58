package native

import "context"

// take goes over to the model of that name, with its profile. On an error nothing has changed.
func (t *turn) take(ctx context.Context, name string) error {
	choice, err := t.Providers.Resolve(ctx, t.options.Env, name)
	if err != nil {
		return err
	}
	all, err := t.Profiles.Load()
	if err != nil {
		return err
	}
	profile, err := all.Choose(t.settings.Profile, choice.Model, choice.Local)
	if err != nil {
		return err
	}
	for _, other := range all {
		if other.Problem != nil && t.settings.Profile == "" { // It may have been meant for this model.
			t.notices = append(t.notices, "A profile is left out. "+other.Problem.Error())
		}
	}
	t.profile = profile
	t.choose(choice)
	return nil
}

// cheaperModel names the model that the profile gives to subagents and compaction, or "" for the turn's own.
func (t *turn) cheaperModel() string { return t.profile.CheaperThan(t.model.Model) }
