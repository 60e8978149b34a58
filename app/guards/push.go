package guards

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reins/app/policy"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/thread"
)

// redirects matches a setting or variable, given with the command, that can change where or what it pushes.
var redirects = thread.Pattern(`(?i)^(remote\.|url\.|push\.|branch\.|include|core\.sshcommand|GIT_SSH|HOME=|XDG_CONFIG_HOME=)`)

func (in *inspection) push(use gitUse) error {
	o := parse(use.args, "-o", "--push-option", "--repo", "--receive-pack", "--exec", "--recurse-submodules")
	p := push{options: o, force: o.has("-f", "--force", "--force-with-lease"), mirror: o.has("--mirror")}
	if p.remote = o.last("--repo"); len(o.operands) > 0 {
		p.remote = o.operands[0].Text
		for _, word := range o.operands[1:] {
			p.refspecs = append(p.refspecs, word.Text)
		}
	}
	given := slices.Clone(use.settings)
	for _, word := range use.Env {
		given = append(given, word.Text)
	}
	repo, ok, err := in.workTree(use)
	if ok {
		p.configure(repo)
	}
	switch {
	case o.dryRun() || !p.destroys() && !slices.ContainsFunc(use.settings, forcingSetting().MatchString):
		return nil
	case !ok:
		return cmp.Or(err, errAdrift)
	case slices.ContainsFunc(o.operands, hidden) || slices.ContainsFunc(given, redirects().MatchString):
		return errors.New("where or what it pushes is not known until it runs")
	case in.follows("remote", "config") || p.followsHead() && in.follows("checkout", "switch", "branch"):
		return errors.New("an earlier step may change where or what it pushes")
	}
	addresses, err := repo.addresses(p.remote)
	for _, address := range addresses {
		err = cmp.Or(err, repo.compare(p, address))
	}
	return err
}

var forcingSetting = thread.Pattern(`(?i)^remote\..*\.(mirror|push=)`)

func (in *inspection) follows(subcommands ...string) bool {
	return slices.ContainsFunc(in.earlier, func(name string) bool { return slices.Contains(subcommands, name) })
}

// addresses are where a push to a remote goes, which need not be where a fetch comes from.
func (r repository) addresses(remote string) ([]string, error) {
	if addresses, err := r.lines("remote", "get-url", "--push", "--all", "--", remote); err == nil {
		return addresses, nil
	}
	if r.line("config", "--get-regexp", `^url\..*\.pushinsteadof$`) != "" {
		return nil, errors.New("git's configuration may send the push to another address")
	}
	return []string{r.line("ls-remote", "--get-url", "--", remote)}, nil
}

// isLocal is git's own test: a colon before any slash makes a host.
func isLocal(address string) bool {
	head, _, _ := strings.Cut(address, "/")
	return !strings.Contains(head, ":") || strings.HasPrefix(address, "file://") || paths.IsDir(address)
}

// advertised asks a remote for its refs. The result is nil if it may not be asked yet.
func (r repository) advertised(address string) (map[string]string, error) {
	g := r.remote
	switch local := isLocal(address); {
	case r.line("ls-remote", "--get-url", "--", address) != address:
		return nil, errors.New("git's configuration rewrites the remote's address")
	case local && proc.Getenv(g.Env, "GIT_ALLOW_PROTOCOL") == "":
		g.Env = proc.Setenv(g.Env, "GIT_ALLOW_PROTOCOL", "file")
	case !local && !r.online:
		r.unchecked = true
		return nil, nil
	case !local && policy.RestrictsHost(r.Rules, address):
		return nil, errors.New("one of your rules covers the remote's host, so it was not contacted")
	case strings.HasPrefix(address, "ext::"):
		return nil, errors.New("the remote's address is a command")
	}
	output, err := g.Read(r.ctx, "ls-remote", "--refs", "--upload-pack=git-upload-pack", "--", address)
	refs := map[string]string{}
	for line := range strings.Lines(string(output)) {
		if fields := strings.Fields(line); len(fields) == 2 {
			refs[fields[1]] = fields[0]
		}
	}
	return refs, err
}

func (r repository) compare(p push, address string) error {
	theirs, err := r.advertised(address)
	if err != nil || theirs == nil {
		return err
	}
	ours, err := r.lines("for-each-ref", "--format=%(refname)")
	if err != nil {
		return err
	}
	updates := p.updates(r, ours, theirs)
	for _, ref := range slices.Sorted(maps.Keys(updates)) {
		if err := r.compareRef(ref, theirs[ref], updates[ref]); err != nil {
			return err
		}
	}
	return nil
}

// compareRef finds the commits of a remote ref that source has never held. With no source the ref is deleted,
// which loses nothing that its local namesake has held or that any local branch holds.
func (r repository) compareRef(ref, tip, source string) error {
	name, verb := strings.TrimPrefix(ref, "refs/heads/"), "overwrite"
	args := []string{"log", "--no-show-signature", "--format=%h %s (%an)", "--ignore-missing", "--stdin"}
	if source == "" {
		verb, source, args = "delete", ref, append(args, "--not", "--branches", "--not")
	}
	if r.line("cat-file", "-t", tip) == "" {
		r.lose([]string{fmt.Sprintf("%.12s (the remote's newest commit; fetch to see it and those before it)", tip)},
			"It would %s `%s` on the remote, which has commits that this clone has never seen.", verb, name)
		return r.ctx.Err()
	}
	held := []string{r.local.Commit(r.ctx, source)}
	if strings.HasPrefix(source, "refs/heads/") {
		held = append(held, strings.Fields(r.line("log", "--no-show-signature", "--walk-reflogs", "--format=%H", source, "--"))...)
	}
	revisions := tip + "\n"
	for _, id := range held {
		if id != "" {
			revisions += "^" + id + "\n"
		}
	}
	r.local.Stdin = strings.NewReader(revisions)
	commits, err := r.lines(args...)
	if len(commits) > 0 {
		r.lose(commits, "It would %s `%s` on the remote, which has %s that the local branch has never held.", verb, name, thread.Count(len(commits), "commit"))
	}
	return err
}
