package ship

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/backends/usertext"
	"reins/thread"
)

// OpenPullRequest opens one for a branch that is pushed.
func (s *Shipper) OpenPullRequest(ctx context.Context, w Workspace, p api.PullRequestParams) (outcome api.ShipOutcome, err error) {
	ctx, r, end, err := s.begin(ctx, w)
	if err != nil {
		return outcome, err
	}
	defer end()
	h, err := r.hosted(ctx)
	if err != nil {
		return outcome, err
	}
	title, head := strings.TrimSpace(p.Title), r.branch
	if len(h.remotes) > 1 { // It may be a fork's.
		head = h.owner + ":" + head
	}
	switch ahead, _ := r.distance(ctx, h.destination); {
	case title == "":
		return outcome, thread.Invalidf("The pull request has no title.").WithRemedy("Write one.")
	case p.Base == head || !r.isBranchName(ctx, p.Base):
		return outcome, thread.Invalidf("`%s` cannot be the base of a pull request from `%s`.", p.Base, r.branch).
			WithRemedy("Choose another base, or commit on a new branch.")
	case h.tip != "" && ahead > 0: // A clone of one branch keeps no tip for the others, so there GitHub must tell.
		return outcome, thread.Problemf(thread.ProblemConflict, "`%s` has commits that are not pushed.", r.branch).WithRemedy("Push it first.")
	}
	args := []string{"pr", "create", "--head=" + head, "--base=" + p.Base, "--title=" + title, "--body-file=-"}
	if p.Draft {
		args = append(args, "--draft")
	}
	output, err := h.gh(ctx, p.Body, args...)
	s.watches.of(r).expectChecks() // After a failure too: there may be one already.
	if err != nil {
		return outcome, err
	}
	outcome.Done = fmt.Sprintf("Opened a pull request from `%s` into `%s`: %s", r.branch, p.Base, strings.TrimSpace(string(output)))
	r.Tell(outcome.Done)
	return outcome, nil
}

func (r *repo) defaultBranch(ctx context.Context, remote string) string {
	folder := "refs/remotes/" + remote + "/"
	return strings.TrimPrefix(r.value(ctx, "symbolic-ref", "--quiet", folder+"HEAD"), folder)
}

// bases lists the remotes' branches: a worktree's base, the default branch, then the latest.
func (r *repo) bases(ctx context.Context, to destination) (bases []string) {
	known := strings.Fields(r.value(ctx, "for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=3)", "refs/remotes"))
	for _, name := range slices.Concat([]string{r.Thread.Worktree.Base, r.defaultBranch(ctx, to.remote), "main", "master"}, known[:min(len(known), 100)]) {
		if name != "HEAD" && slices.Contains(known, name) && !slices.Contains(bases, name) {
			bases = append(bases, name)
		}
	}
	return bases
}

var templatePath = thread.Pattern(`(?i)^100\d+ blob \w+\t(\.github/|docs/)?pull[_-]request[_-]template(\.\w+)?$`)

// template is read from the commit, so a link cannot lead out of the repository.
func (r *repo) template(ctx context.Context) string {
	for _, folder := range []string{".github/", ".", "docs/"} {
		for _, line := range git.Split(r.value(ctx, "ls-tree", "-z", "HEAD", "--", folder)) {
			if templatePath().MatchString(line) {
				text, _ := r.Git.Read(ctx, "cat-file", "blob", strings.Fields(line)[2]) // The tree has just named it.
				return thread.Head(usertext.Plain(text), 16<<10)
			}
		}
	}
	return ""
}
