package codex

import (
	"context"
	"errors"
	"slices"
	"strings"

	"reins/backends"
	"reins/thread"
)

type openedThread struct {
	Thread struct{ ID, Path string }
}

func (b backend) Open(ctx context.Context, options backends.Options, host backends.Host) (backends.Session, error) {
	s := newSession(options, host, b.Traits().SignInCommand)
	var err error
	if s.hooks, err = serveHooks(s); err != nil {
		return nil, err
	}
	if s.client, err = b.launch(options.Place, hookArgs()...); err != nil {
		s.hooks.server.Close()
		return nil, err
	}
	go s.client.listen(s.handle)
	if s.setup, err = b.greet(ctx, s.client, options.Place); err == nil {
		err = s.openThread(ctx, options)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	host.Emit(thread.AccountKnown{Account: *s.setup.account})
	go s.watch()
	return s, nil
}

func (s *session) openThread(ctx context.Context, options backends.Options) error {
	trusted, err := s.trustedHooks(ctx)
	if err != nil {
		return err
	}
	method, params := "thread/start", object{
		"cwd": options.Dir, "runtimeWorkspaceRoots": append([]string{options.Dir}, options.ExtraFolders...),
		"model": orNull(s.setup.resolve(options.Settings).Model), "approvalPolicy": "untrusted", "approvalsReviewer": "user",
		// Each turn lifts the sandbox. Lifted here, Codex would mark the project trusted in the user's config.toml.
		"sandbox": "read-only",
		"config": object{
			"hooks.state": trusted, "mcp_servers." + hookServer: s.hooks.config(), "tools.update_plan.enabled": true,
			// What is typed into a terminal passes neither the hook nor an approval.
			"features.unified_exec_tty": false,
		},
	}
	if options.Resume != "" {
		method, params["threadId"], params["excludeTurns"] = "thread/resume", options.Resume, true
	}
	s.locked(func() { s.root.id, s.saved = options.Resume, options.Resume != "" })
	opened, err := ask[openedThread](ctx, s.client, method, params)
	if err != nil {
		return openProblem(err, options.Resume)
	}
	s.locked(func() { s.root.id, s.rollout = opened.Thread.ID, opened.Thread.Path })
	return s.checkFeatures(ctx)
}

// trustedHooks gives the hook state that switches on our hooks and, in a trusted project, the project's.
func (s *session) trustedHooks(ctx context.Context) (object, error) {
	folders, err := list[struct {
		Hooks []struct{ Key, CurrentHash, Source, Server, Tool string }
	}](ctx, s.client, "hooks/list", object{"cwds": []string{s.place.Dir}})
	if err != nil {
		return nil, err
	}
	state, found := object{}, false
	for _, folder := range folders {
		for _, hook := range folder.Hooks {
			if hook.Source == sessionFlags && hook.Server == hookServer && hook.CurrentHash != "" {
				state[hook.Key] = object{"trusted_hash": hook.CurrentHash, "enabled": true}
				found = found || hook.Tool == beforeTool
			} else if hook.Source == "project" && s.place.Trusted {
				state[hook.Key] = object{"trusted_hash": hook.CurrentHash}
			}
		}
	}
	if !found {
		return nil, unguarded("it did not load the hook")
	}
	return state, nil
}

// checkFeatures sees whether the thread took our settings, which a managed configuration can overrule.
func (s *session) checkFeatures(ctx context.Context) error {
	type feature struct {
		Name    string
		Enabled bool
	}
	features, err := list[feature](ctx, s.client, "experimentalFeature/list", object{"threadId": s.root.id})
	switch {
	case err != nil:
		return err
	case !slices.Contains(features, feature{"hooks", true}):
		return unguarded("hooks are turned off")
	case slices.Contains(features, feature{"unified_exec_tty", true}):
		return unguarded("interactive terminals cannot be turned off")
	}
	return nil
}

func unguarded(cause string) *thread.Problem {
	return thread.Problemf(thread.ProblemCrashed, "Codex would run tools without asking Reins: %s.", cause).
		WithRemedy("Update Codex and Reins. If your organization manages Codex, ask it to allow hooks.")
}

func openProblem(err error, resume string) error {
	refused, ok := errors.AsType[*rejection](err)
	switch {
	case !ok || resume == "":
		return err
	case strings.Contains(refused.Message, "active writer"):
		return thread.Problemf(thread.ProblemConflict, "Another Codex process has this conversation open.").
			WithRemedy("Close the Codex that runs session `%s`, then retry.", resume)
	case strings.Contains(refused.Message, "MCP server") || strings.Contains(refused.Message, "configuration"):
		return err // The session is sound, and a new one would fail alike.
	}
	problem := thread.Problemf(thread.ProblemSessionLost, "Codex can no longer resume its session.")
	problem.Detail = refused.Message
	return problem
}
