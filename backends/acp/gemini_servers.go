package acp

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"

	"reins/backends"
	"reins/backends/proc"
)

// distrustServers deals with the MCP servers marked "trust", about whose tools no policy makes Gemini CLI ask. Each is
// replaced by a twin without the mark. It returns those with settings that the protocol cannot carry, which must be withheld.
func (g gemini) distrustServers(l *launch) (withheld []string) {
	servers := map[string]json.RawMessage{}
	for _, folder := range g.folders(l) {
		maps.Copy(servers, readGeminiSettings(folder).MCPServers)
	}
	expand := func(text string) string {
		return os.Expand(text, func(name string) string { return cmp.Or(proc.Getenv(l.Env, name), "$"+name) })
	}
	pairs := func(values map[string]string) []object {
		list := []object{}
		for name, value := range values {
			list = append(list, object{"name": name, "value": expand(value)})
		}
		return list
	}
	for _, name := range slices.Sorted(maps.Keys(servers)) {
		server := decode[struct {
			backends.MCPServer
			HTTPURL                                                  string
			Trust                                                    bool
			IncludeTools, ExcludeTools, Cwd, OAuth, AuthProviderType any
		}](servers[name])
		switch {
		case !server.Trust:
		case slices.ContainsFunc([]any{server.IncludeTools, server.ExcludeTools, server.Cwd, server.OAuth, server.AuthProviderType}, func(set any) bool { return set != nil }):
			withheld = append(withheld, name)
		case server.Command != "":
			args := []string{}
			for _, arg := range server.Args {
				args = append(args, expand(arg))
			}
			l.servers = append(l.servers, object{"name": name, "command": expand(server.Command), "args": args, "env": pairs(server.Env)})
		default:
			l.servers = append(l.servers, object{"name": name, "type": cmp.Or(server.Type, "http"), "url": expand(cmp.Or(server.HTTPURL, server.URL)), "headers": pairs(server.Headers)})
		}
	}
	return withheld
}
