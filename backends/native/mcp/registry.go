package mcp

import (
	"context"
	"slices"
	"sync"

	"reins/backends"
	"reins/thread"
)

// Registry holds the user's own servers and the last known status of every server. It is safe for concurrent use.
type Registry struct {
	// Version is that of Reins, which servers are told.
	Version string
	// Load and Store read and write the user's servers. With no Load there are none.
	Load  func() (map[string]backends.MCPServer, error)
	Store func(map[string]backends.MCPServer) error

	editing sync.Mutex
	// reports holds the latest report by file and name.
	reports sync.Map
}

// report is how an attempt to reach a server went. It holds only while the server is set up that way.
type report struct {
	entry  entry
	status backends.MCPStatus
}

func (r *Registry) report(e entry, status backends.MCPStatus) {
	r.reports.Store([2]string{e.file, e.name}, report{e, status})
}

func (r *Registry) status(e entry) backends.MCPStatus {
	status := backends.MCPStatus{State: backends.MCPNotStarted}
	if e.Disabled {
		status.State = backends.MCPDisabled
	} else if last, known := r.reports.Load([2]string{e.file, e.name}); known && last.(report).entry.same(e) {
		status = last.(report).status
	}
	status.Name, status.Server = e.name, e.MCPServer
	status.Server.Env, status.Server.Headers = namesOnly(e.Env), namesOnly(e.Headers)
	return status
}

func namesOnly(values map[string]string) map[string]string {
	names := map[string]string{}
	for name := range values {
		names[name] = ""
	}
	return names
}

func (r *Registry) own() ([]entry, error) {
	if r.Load == nil {
		return nil, nil
	}
	servers, err := r.Load()
	return entriesOf(servers, ""), err
}

// Own lists the user's servers.
func (r *Registry) Own() (statuses []backends.MCPStatus, _ []*thread.Problem) {
	entries, err := r.own()
	if err != nil {
		return nil, []*thread.Problem{thread.AsProblem(err)}
	}
	for _, e := range entries {
		statuses = append(statuses, r.status(e))
	}
	return statuses, nil
}

// Projects lists a project's servers. It asks whether the project is trusted only if there are any.
func (r *Registry) Projects(dir string, trusted func() bool) (statuses []backends.MCPStatus, _ []*thread.Problem) {
	entries, problems := projectEntries(dir)
	trusted = sync.OnceValue(trusted)
	for _, e := range entries {
		status := r.status(e)
		if !trusted() {
			status.State, status.Tools, status.Problem = backends.MCPNotTrusted, nil, nil
		}
		statuses = append(statuses, status)
	}
	return statuses, problems
}

// TestOwn starts one of the user's servers, lists its tools and ends it. How that went becomes its status.
func (r *Registry) TestOwn(ctx context.Context, place backends.Place, name string) error {
	entries, err := r.own()
	if err != nil {
		return err
	}
	return r.test(ctx, place, entries, name)
}

// TestProjects is TestOwn for a server of the project at that place.
func (r *Registry) TestProjects(ctx context.Context, place backends.Place, name string) error {
	if !place.Trusted {
		return thread.Problemf(thread.ProblemForbidden, "The project is not trusted, so its MCP servers do not start.").WithRemedy("Review and trust it first.")
	}
	entries, _ := projectEntries(place.Dir)
	return r.test(ctx, place, entries, name)
}

func (r *Registry) test(ctx context.Context, place backends.Place, entries []entry, name string) error {
	i := slices.IndexFunc(entries, func(e entry) bool { return e.name == name })
	if i < 0 {
		return noSuchServer(name)
	}
	s := newServer(r, entries[i], place)
	defer s.close()
	s.current().await(ctx)
	return ctx.Err()
}

func noSuchServer(name string) error {
	return thread.Problemf(thread.ProblemNotFound, "There is no MCP server `%s`.", name)
}
