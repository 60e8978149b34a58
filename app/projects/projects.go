// Package projects adds and changes projects, and says whether their own agent configuration may load.
package projects

import (
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"reins/app/api"
	"reins/app/config"
	"reins/backends"
	"reins/store"
	"reins/thread"
)

// Projects is safe for concurrent use.
type Projects struct {
	Store *store.Store
	// Backends are one of each kind of harness.
	Backends []backends.Backend
	// Env returns the login shell's environment.
	Env func() []string
	// Changed is told of each project that is added or changed. It must not block.
	Changed func(thread.Project)
	// CopyAt, if set, returns the worktree that holds a folder, or the zero Copy.
	CopyAt func(dir string) Copy

	changing sync.Mutex
}

// Add returns the project in a folder, adding it if it is new. One folder is one project, by whatever path,
// and its worktrees belong to it.
func (p *Projects) Add(path string) (thread.Project, error) {
	dir, info, err := folder(path)
	if err != nil {
		return thread.Project{}, err
	}
	if project, found := p.original(dir); found {
		return project, nil
	}
	p.changing.Lock()
	defer p.changing.Unlock()
	known, err := p.Store.Projects()
	if err != nil {
		return thread.Project{}, err
	}
	if project, found := inFolder(known, info); found {
		return project, nil
	}
	project := newProject(dir)
	return project, p.save(project)
}

func newProject(dir string) thread.Project {
	return thread.Project{ID: strings.ToLower(rand.Text()[:12]), Path: dir, Name: nameOf(dir)}
}

func inFolder(projects []thread.Project, folder os.FileInfo) (_ thread.Project, found bool) {
	for _, project := range projects {
		if other, err := os.Stat(project.Path); err == nil && os.SameFile(folder, other) {
			return project, true
		}
	}
	return thread.Project{}, false
}

// Update sets a project's name and extra folders.
func (p *Projects) Update(params api.ProjectUpdateParams) error {
	return p.change(params.Project, func(project *thread.Project) error {
		var folders []string
		for _, path := range params.ExtraFolders {
			dir := path
			// A folder that has gone must not block other changes.
			if !slices.Contains(project.ExtraFolders, path) {
				var err error
				if dir, _, err = folder(path); err != nil {
					return err
				}
			}
			if !slices.Contains(folders, dir) {
				folders = append(folders, dir)
			}
		}
		project.Name, project.ExtraFolders = cmp.Or(thread.Headline(params.Name, 100), nameOf(project.Path)), folders
		return nil
	})
}

func (p *Projects) change(id string, change func(*thread.Project) error) error {
	p.changing.Lock()
	defer p.changing.Unlock()
	project, err := p.Store.Project(id)
	if err != nil {
		return err
	}
	if err := change(&project); err != nil {
		return err
	}
	return p.save(project)
}

func (p *Projects) save(project thread.Project) error {
	err := p.Store.SaveProject(project)
	if err == nil {
		p.Changed(project)
	}
	return err
}

// folder resolves a typed path to an existing folder.
func folder(typed string) (string, os.FileInfo, error) {
	path, err := config.ExpandPath(typed)
	if err != nil {
		return "", nil, err
	}
	info, err := os.Stat(path)
	switch {
	case os.IsNotExist(err):
		return "", nil, thread.Problemf(thread.ProblemNotFound, "There is no folder `%s`.", path)
	case err != nil:
		return "", nil, thread.Invalidf("The folder cannot be opened: %v.", err)
	case !info.IsDir():
		return "", nil, thread.Invalidf("`%s` is a file.", path).WithRemedy("Choose the folder that holds it.")
	}
	path, err = filepath.EvalSymlinks(path)
	return path, info, err
}
