package extras

import (
	"cmp"
	"context"
	"slices"

	"reins/backends"
	"reins/backends/native/tools/websearch"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/thread"
)

// SetSearch chooses the service. An empty key keeps Brave's saved one; any other service forgets it.
func (r *Registry) SetSearch(ctx context.Context, search backends.SearchSetUp, key string) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	// This finds a broken file before a key is touched.
	if err := cmp.Or(validateSearch(search), r.update(func(*backends.ToolSetUp) {})); err != nil {
		return err
	}
	brave := search.Service == backends.SearchByBrave
	if brave {
		service, _ := websearch.New(search) // It has just been checked.
		if err := r.config.Providers.SaveSearchKey(ctx, service.Address, key); err != nil {
			return err
		}
	}
	if err := r.update(func(setUp *backends.ToolSetUp) { setUp.Search = search }); err != nil || brave {
		return err
	}
	return r.config.Providers.ForgetSearchKey(ctx)
}

// SetImages chooses the image model, or none.
func (r *Registry) SetImages(ctx context.Context, env []string, images backends.ImageSetUp) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	err := validateImages(images)
	if err == nil && images.Model != "" {
		_, err = r.imageService(ctx, env, images)
	}
	if err != nil {
		return err
	}
	return r.update(func(setUp *backends.ToolSetUp) { setUp.Images = images })
}

// AddFolder names a folder by where its path leads now, so that no later link can widen it.
func (r *Registry) AddFolder(env []string, folder backends.DocumentFolder) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	switch folder.Path = paths.Real(folder.Path); {
	case !paths.IsDir(folder.Path):
		return thread.Invalidf("`%s` is not a folder.", folder.Path).WithRemedy("Choose one that exists.")
	case paths.Within(folder.Path, paths.Real(proc.Home(env))):
		return thread.Invalidf("`%s` would let the agent read all your files without asking.", folder.Path).WithRemedy("Choose a narrower folder.")
	case paths.Within(r.config.Data, folder.Path):
		return thread.Invalidf("`%s` is in Reins' data folder, which is closed to agents.", folder.Path).WithRemedy("Choose another folder.")
	case paths.Secret(folder.Path):
		return thread.Invalidf("`%s` may hold secrets.", folder.Path).WithRemedy("Choose another folder.")
	}
	return r.update(func(setUp *backends.ToolSetUp) {
		if !slices.Contains(setUp.Documents, folder) {
			setUp.Documents = append(setUp.Documents, folder)
		}
	})
}

// RemoveFolder also takes its text out of the index, unless another folder holds it.
func (r *Registry) RemoveFolder(ctx context.Context, folder backends.DocumentFolder) error {
	r.changing.Lock()
	err := r.update(func(setUp *backends.ToolSetUp) {
		setUp.Documents = slices.DeleteFunc(setUp.Documents, func(other backends.DocumentFolder) bool { return other == folder })
	})
	if r.changing.Unlock(); err != nil {
		return err
	}
	return r.Prune(ctx)
}

// LeaveProject gives a project's folders to its heir, or with none removes them. Their text stays until Prune.
func (r *Registry) LeaveProject(project, heir string) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	if !slices.ContainsFunc(r.SetUp().Documents, func(folder backends.DocumentFolder) bool { return folder.Project == project }) {
		return nil
	}
	return r.update(func(setUp *backends.ToolSetUp) {
		var kept []backends.DocumentFolder
		for _, folder := range setUp.Documents {
			if folder.Project == project {
				folder.Project = cmp.Or(heir, project)
			}
			if folder.Project != project && !slices.Contains(kept, folder) {
				kept = append(kept, folder)
			}
		}
		setUp.Documents = kept
	})
}

// Prune takes the text of removed folders out of the index. It waits for a search that is under way.
func (r *Registry) Prune(ctx context.Context) error { return r.index.Prune(ctx) }

// update saves a change and goes by it from then on, unless it leaves the set-up invalid.
func (r *Registry) update(change func(*backends.ToolSetUp)) error {
	var next backends.ToolSetUp
	var refusal error
	err := r.config.Update(func(saved *backends.ToolSetUp) {
		next = *saved
		next.Documents = slices.Clone(next.Documents)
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
