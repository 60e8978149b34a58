package core

import (
	"reins/app/git"
	"reins/app/gitconfig"
)

// Git runs git in a folder of a project. It runs no hook, and the repository's own programs only if the project is trusted.
func (c *Core) Git(projectID, dir string) (git.Git, error) {
	project, err := c.Store.Project(projectID)
	if err != nil {
		return git.Git{}, err
	}
	g := git.Git{Dir: dir, Env: c.Environ.User()}
	trust, err := c.Projects.TrustIn(project, dir)
	if g.Disarmed = !trust.Trusted; err != nil || trust.Trusted {
		return g, err
	}
	g.Env, err = disarmed(dir, g.Env)
	return g, err
}

// disarmed returns env such that git starts none of the programs that the repository in dir names.
func disarmed(dir string, env []string) ([]string, error) {
	programs, err := gitconfig.Programs(dir, env)
	return gitconfig.Disarm(env, programs), err
}
