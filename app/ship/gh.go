package ship

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"time"

	"reins/app/api"
	"reins/backends/proc"
	"reins/thread"
)

const ghWithin = time.Minute

// FindGH returns the path of the GitHub CLI.
func FindGH(env []string) (string, error) {
	program, err := proc.LookPath("gh", env)
	if err != nil {
		return "", thread.Problemf(thread.ProblemMissing, "Pull requests need the GitHub CLI, `gh`, which is not on your PATH.").
			WithRemedy("Install it from https://cli.github.com, then run `gh auth login`.")
	}
	return program, nil
}

// hosted is the repository to which a branch is pushed.
type hosted struct {
	*repo
	destination
	host, owner string
}

var hostedURL = thread.Pattern(`^(?:(?:https?|ssh|git)://(?:[^/]*@)?([^/:]+)(?::\d+)?/|(?:[^/@]*@)?([^/:]{2,}):/?)([^/]+)/[^/]+/?$`)

func (r *repo) hosted(ctx context.Context) (hosted, error) {
	h := hosted{repo: r, destination: r.destination(ctx)}
	if problem := r.noPush(h.destination); problem != nil {
		return h, problem
	}
	match := hostedURL().FindStringSubmatch(r.value(ctx, "remote", "get-url", "--", h.remote))
	if match == nil {
		return h, h.notGitHub()
	}
	h.host, h.owner = match[1]+match[2], match[3]
	return h, nil
}

func (h hosted) notGitHub() *thread.Problem {
	return thread.Invalidf("The remote `%s` is not on a GitHub host that `gh` knows.", h.remote).
		WithRemedy("Open the request on its own site. For GitHub Enterprise, run `gh auth login --hostname HOST`.")
}

func (h hosted) gh(ctx context.Context, input string, args ...string) ([]byte, error) {
	program, err := FindGH(h.Git.Env)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, ghWithin)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = h.Git.Dir, strings.NewReader(input), &stderr, time.Second
	cmd.Env = append(proc.Unsetenv(h.Git.Env, "GH_REPO", "GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_DEBUG"),
		"GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0")
	output, err := cmd.Output()
	said := stderr.String()
	says := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(said, part) })
	}
	switch {
	case err == nil:
		return output, nil
	case ctx.Err() != nil:
		return nil, ended(ctx, "call to GitHub")
	case says("gh auth login", "git remotes") && !strings.Contains(h.host, "github") && !says("HTTP 401"):
		return nil, h.notGitHub()
	case says("gh auth login", "HTTP 401"):
		return nil, quoting(said, thread.Problemf(thread.ProblemSignedOut, "`gh` is not signed in to %s.", h.host).WithRemedy("Run `gh auth login` in a terminal."))
	case says("rate limit"):
		return nil, quoting(said, thread.Problemf(thread.ProblemRateLimited, "GitHub's rate limit is used up.").WithRemedy("Try again later."))
	}
	return nil, quoting(cmp.Or(said, err.Error()), thread.Problemf(thread.ProblemConflict, "`gh %s %s` failed.", args[0], args[1]))
}

type listedPullRequest struct {
	Number                                    int
	Title, URL, State, BaseRefName, Mergeable string
	IsDraft, IsCrossRepository                bool
	HeadRepositoryOwner                       struct{ Login string }
	StatusCheckRollup                         []listedCheck
}

// listedCheck is a check run or, with a Context, a commit status.
type listedCheck struct {
	Name, WorkflowName, Conclusion, DetailsURL, StartedAt string
	Context, State, TargetURL                             string
}

// find returns the branch's open pull request, else its latest, else nil.
// gh pr view would take a branch named 12 for a number, and with no name would follow what the branch tracks.
func (h hosted) find(ctx context.Context) (found *api.PullRequest, err error) {
	output, err := h.gh(ctx, "", "pr", "list", "--head="+h.branch, "--state=all", "--limit=10",
		"--json=number,title,url,state,baseRefName,mergeable,isDraft,isCrossRepository,headRepositoryOwner,statusCheckRollup")
	if err != nil {
		return nil, err
	}
	var list []listedPullRequest
	if err := json.Unmarshal(output, &list); err != nil {
		return nil, quoting(thread.Head(string(output), 1000), thread.Problemf(thread.ProblemConflict, "The answer of `gh pr list` could not be read."))
	}
	for _, listed := range list {
		ours := strings.EqualFold(listed.HeadRepositoryOwner.Login, h.owner) || len(h.remotes) == 1 && !listed.IsCrossRepository
		if ours && listed.State == "OPEN" {
			return listed.view(), nil
		} else if ours && found == nil && h.branch != h.defaultBranch(ctx, h.remote) {
			found = listed.view()
		}
	}
	return found, nil
}

var (
	checkOrder  = []string{"failed", "pending", "passed", "skipped"}
	checkStates = map[string]string{"": "pending", "PENDING": "pending", "EXPECTED": "pending", "SUCCESS": "passed", "NEUTRAL": "skipped", "SKIPPED": "skipped"}
)

func (l listedPullRequest) view() *api.PullRequest {
	view := &api.PullRequest{Number: l.Number, Title: l.Title, URL: l.URL, State: strings.ToLower(l.State), Base: l.BaseRefName}
	view.Conflicts = l.State == "OPEN" && l.Mergeable == "CONFLICTING"
	if l.State == "OPEN" && l.IsDraft {
		view.State = "draft"
	}
	// Of a check that ran again, the latest run counts. One that is queued has no time yet.
	began := func(check listedCheck) string {
		if check.StartedAt < "1" {
			return "9"
		}
		return check.StartedAt
	}
	slices.SortStableFunc(l.StatusCheckRollup, func(a, b listedCheck) int { return strings.Compare(began(b), began(a)) })
	for _, check := range l.StatusCheckRollup {
		name := strings.TrimPrefix(check.WorkflowName+" / "+cmp.Or(check.Name, check.Context), " / ")
		if !slices.ContainsFunc(view.Checks, func(other api.PullRequestCheck) bool { return other.Name == name }) {
			state := cmp.Or(checkStates[cmp.Or(check.Conclusion, check.State)], "failed")
			view.Checks = append(view.Checks, api.PullRequestCheck{Name: name, State: state, URL: cmp.Or(check.DetailsURL, check.TargetURL)})
		}
	}
	slices.SortFunc(view.Checks, func(a, b api.PullRequestCheck) int {
		return cmp.Or(slices.Index(checkOrder, a.State)-slices.Index(checkOrder, b.State), strings.Compare(a.Name, b.Name))
	})
	return view
}
