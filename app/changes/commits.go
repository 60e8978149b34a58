package changes

import (
	"context"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/thread"
)

// commit resolves a name; empty if it names no commit.
func (r repository) commit(ctx context.Context, name string) string {
	id := r.git.Commit(ctx, name)
	if !objectID().MatchString(id) {
		return ""
	}
	return id
}

// Uncommitted compares HEAD with the workspace that g runs in.
func Uncommitted(ctx context.Context, g git.Git) (api.Changes, error) {
	r, err := openRepository(ctx, g)
	if err != nil {
		return api.Changes{}, err
	}
	tree := r.commit(ctx, "HEAD")
	if tree == "" { // Before the first commit, everything is new.
		if tree, err = r.git.Line(ctx, "hash-object", "-t", "tree", "--stdin"); err != nil {
			return api.Changes{}, err
		}
	}
	return r.against(ctx, tree)
}

// Branch compares the commit at which HEAD left a base with the workspace. An empty base is the default branch.
func Branch(ctx context.Context, g git.Git, base string) (api.Changes, error) {
	r, err := openRepository(ctx, g)
	if err != nil {
		return api.Changes{}, err
	}
	if base == "" {
		remote, _ := r.git.Line(ctx, "symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
		usual := []string{remote, "origin/main", "origin/master", "main", "master", "trunk", "develop"}
		i := slices.IndexFunc(usual, func(name string) bool { return name != "" && r.commit(ctx, name) != "" })
		if i < 0 {
			return api.Changes{}, thread.Problemf(thread.ProblemNotFound, "This repository has no default branch.").WithRemedy("Choose a base.")
		}
		base = usual[i]
	}
	tip := r.commit(ctx, base)
	if tip == "" {
		return api.Changes{}, thread.Problemf(thread.ProblemNotFound, "There is no branch or commit `%s`.", base).WithRemedy("Choose another base.")
	}
	fork, err := r.git.Line(ctx, "merge-base", tip, "HEAD")
	if err != nil {
		return api.Changes{}, thread.Problemf(thread.ProblemConflict, "This branch shares no history with `%s`.", base).WithRemedy("Choose another base, or fetch more history if the clone is shallow.")
	}
	changes, err := r.against(ctx, fork)
	changes.Base = base
	return changes, err
}

// Bases lists local and remote branches, the latest first.
func Bases(ctx context.Context, g git.Git) ([]string, error) {
	r, err := openRepository(ctx, g)
	if err != nil {
		return nil, err
	}
	names, err := r.git.Read(ctx, "for-each-ref", "--count=2000", "--sort=-committerdate", "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)", "refs/heads", "refs/remotes")
	return strings.Fields(string(names)), err
}
