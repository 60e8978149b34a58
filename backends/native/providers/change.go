package providers

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"reins/backends"
	"reins/thread"
)

// Save adds a provider, or changes the one with that name.
func (r *Registry) Save(ctx context.Context, draft backends.ProviderDraft) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	// This takes in edits made by hand, and finds a broken file before a key is touched.
	if err := r.update(func(*backends.ModelSetUp) {}); err != nil {
		return err
	}
	p := draft.Config
	if draft.New && slices.ContainsFunc(r.setUp.Load().Providers, named(p.Name)) {
		return thread.Problemf(thread.ProblemConflict, "There is a provider named `%s` already.", p.Name).WithRemedy("Give this one another name.")
	}
	saved, err := r.keyOf(draft)
	switch {
	case err != nil:
	case draft.Key != "":
		err = r.vault.save(ctx, p.Name, *saved)
	case saved == nil:
		err = r.vault.replace(ctx, p.Name, nil)
	}
	if err != nil {
		return err
	}
	return r.update(func(setUp *backends.ModelSetUp) {
		if i := slices.IndexFunc(setUp.Providers, named(p.Name)); i >= 0 {
			setUp.Providers[i] = p
		} else {
			setUp.Providers = append(setUp.Providers, p)
		}
	})
}

// keyOf checks a draft, and returns the saved key that it would have, or nil.
func (r *Registry) keyOf(draft backends.ProviderDraft) (*savedKey, error) {
	p := draft.Config
	if err := validateProvider(p); err != nil {
		return nil, err
	}
	address, _ := addressOf(p, cmp.Or(p.BaseURL, kindOf(p.Kind).BaseURL)) // It has just been checked.
	if draft.Key != "" {
		return newKey(address, draft.Key)
	}
	if draft.New || draft.ForgetKey {
		return nil, nil
	}
	saved, err := r.vault.entry(p.Name)
	if saved != nil && saved.Origin != origin(address) {
		err = thread.Invalidf("The saved key is for `%s` alone.", saved.Origin).WithRemedy("Enter the key again for the new address, or forget it.")
	}
	return saved, err
}

func newKey(address *url.URL, typed string) (*savedKey, error) {
	key := strings.TrimSpace(typed)
	if key == "" || strings.ContainsFunc(key, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return nil, thread.Invalidf("The key holds a space or another character that no key has.").WithRemedy("Copy it again, with nothing around it.")
	}
	return &savedKey{Origin: origin(address), Fingerprint: backends.Fingerprint(key), Key: key}, fitForKey(address)
}

// Remove removes a provider, its saved key, and its models from the default and the fallbacks.
func (r *Registry) Remove(ctx context.Context, name string) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	its := func(model string) bool { return strings.HasPrefix(model, name+"/") }
	err := r.update(func(setUp *backends.ModelSetUp) {
		setUp.Providers = slices.DeleteFunc(setUp.Providers, named(name))
		if setUp.Fallbacks = slices.DeleteFunc(setUp.Fallbacks, its); its(setUp.DefaultModel) {
			setUp.DefaultModel = ""
		}
	})
	if err != nil {
		return err
	}
	return r.vault.replace(ctx, name, nil)
}

// Prefer sets the default model, which may be empty, and the fallbacks.
func (r *Registry) Prefer(defaultModel string, fallbacks []string) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	return r.update(func(setUp *backends.ModelSetUp) { setUp.DefaultModel, setUp.Fallbacks = defaultModel, fallbacks })
}

// update saves a change and goes by it from then on, unless it leaves the set-up invalid.
func (r *Registry) update(change func(*backends.ModelSetUp)) error {
	var next backends.ModelSetUp
	var refusal error
	err := r.config.Update(func(saved *backends.ModelSetUp) {
		next = *saved
		next.Providers, next.Fallbacks = slices.Clone(next.Providers), slices.Clone(next.Fallbacks)
		change(&next)
		if refusal = validate(next); refusal == nil {
			*saved = next
		}
	})
	if err = cmp.Or(err, refusal); err == nil {
		r.setUp.Store(&next)
	}
	return err
}
