package mcp

import (
	"maps"
	"slices"
	"strings"

	"reins/backends"
	"reins/thread"
)

type serverMap = map[string]backends.MCPServer

// Save adds one of the user's servers, or changes the one that it replaces. An empty value in Env or Headers keeps the stored one.
func (r *Registry) Save(replaces, name string, server backends.MCPServer) error {
	return r.edit(func(servers serverMap) error {
		old, exists := servers[replaces]
		if replaces != "" && !exists {
			return noSuchServer(replaces)
		}
		server.Env, server.Headers = withStored(server.Env, old.Env), withStored(server.Headers, old.Headers)
		delete(servers, replaces)
		return add(servers, name, server)
	})
}

func withStored(given, stored map[string]string) map[string]string {
	values := maps.Clone(given)
	for name, value := range values {
		if value == "" {
			values[name] = stored[name]
		}
	}
	return values
}

// Import adds all the servers of a JSON snippet, or none, and returns their names. The outer braces may be left out.
func (r *Registry) Import(text string) ([]string, error) {
	if text = strings.Trim(text, "\uFEFF \t\r\n,"); !strings.HasPrefix(text, "{") {
		text = "{" + text + "}"
	}
	entries, err := parseFile("", text)
	if err == nil && len(entries) == 0 {
		err = thread.Invalidf("it names no server")
	}
	if err != nil {
		return nil, thread.Invalidf("The snippet cannot be read: %v.", err).WithRemedy("Paste JSON such as `%s`.", `{"mcpServers": {"name": {"command": "…"}}}`)
	}
	var names []string
	err = r.edit(func(servers serverMap) error {
		for _, e := range entries {
			if err := add(servers, e.name, e.MCPServer); err != nil {
				return err
			}
			names = append(names, e.name)
		}
		return nil
	})
	return names, err
}

// Remove removes one of the user's servers.
func (r *Registry) Remove(name string) error {
	return r.edit(func(servers serverMap) error {
		delete(servers, name)
		r.reports.Delete([2]string{"", name})
		return nil
	})
}

func add(servers serverMap, name string, server backends.MCPServer) error {
	if name == "" || name != thread.Headline(name, 100) {
		return thread.Invalidf("`%s` cannot be a server's name.", name).WithRemedy("Use one line of up to 100 characters.")
	}
	if _, taken := servers[name]; taken {
		return thread.Problemf(thread.ProblemConflict, "There is already an MCP server `%s`.", name).WithRemedy("Choose another name, or edit that one.")
	}
	if _, err := (entry{MCPServer: server, name: name}).transport(); err != nil {
		return err
	}
	for _, key := range slices.Concat(slices.Collect(maps.Keys(server.Env)), slices.Collect(maps.Keys(server.Headers))) {
		if key == "" || strings.ContainsAny(key, "=: \t\r\n") {
			return thread.Invalidf("The name of a variable or header is empty, or holds a space, `=` or `:`.").WithRemedy("Give its name and its value apart.")
		}
	}
	servers[name] = server
	return nil
}

func (r *Registry) edit(change func(serverMap) error) error {
	r.editing.Lock()
	defer r.editing.Unlock()
	stored, err := r.Load()
	if err != nil {
		return err
	}
	servers := serverMap{}
	maps.Copy(servers, stored)
	if err := change(servers); err != nil {
		return err
	}
	return r.Store(servers)
}
