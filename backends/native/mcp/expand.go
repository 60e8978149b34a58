package mcp

import (
	"cmp"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

const (
	overStdio = "stdio"
	overHTTP  = "http"
	overSSE   = "sse"
)

// transport says how the server is reached, or what is wrong with its set-up.
func (e entry) transport() (string, error) {
	kind := strings.ToLower(e.Type)
	switch {
	case e.Command == "" && e.URL == "":
		return "", thread.Invalidf("The MCP server `%s` has neither a `command` nor a `url`.", e.name)
	case kind == overStdio && e.Command != "", kind == "" && e.URL == "":
		if e.file == "" && isRelative(e.Command) {
			return "", thread.Invalidf("The command of the MCP server `%s` is a relative path, which would run each project's own file.", e.name).WithRemedy("Give its full path.")
		}
		return overStdio, nil
	case e.URL == "" || kind == overStdio:
		return "", thread.Invalidf("The MCP server `%s` lacks the `command` or `url` that its type, `%s`, needs.", e.name, e.Type)
	case kind == overSSE, kind == "" && strings.HasSuffix(e.URL, "/sse"):
		return overSSE, nil
	case kind == "", strings.HasSuffix(kind, overHTTP): // Clients spell "streamable-http" in several ways.
		return overHTTP, nil
	}
	return "", thread.Invalidf("The MCP server `%s` has the unknown type `%s`.", e.name, e.Type).WithRemedy("Use `stdio`, `http` or `sse`.")
}

func isRelative(command string) bool {
	return filepath.Base(command) != command && !filepath.IsAbs(command) && !strings.HasPrefix(command, "~/") && !strings.HasPrefix(command, "${")
}

var (
	reference  = thread.Pattern(`\$\{(\w+)(:-[^}]*)?\}`)
	secretName = thread.Pattern(`(?i)key|token|secret|passw|auth|cookie|credential|(^|_)(pat|dsn|pwd|pass)$`)
)

// expanded is a server with its variables filled in.
type expanded struct {
	backends.MCPServer
	// private are the values that no error may show, and secrets those among them that no result may either.
	private, secrets []string
}

// expand replaces ${VAR} and ${VAR:-default}. A variable that has neither a value nor a default is an error.
func (e entry) expand(env []string) (x expanded, err error) {
	hide := func(name, value string) {
		_, credential, _ := strings.Cut(value, " ") // As in "Bearer …".
		x.private = append(x.private, value, credential)
		if secretName().MatchString(name) {
			x.secrets = append(x.secrets, value, credential)
		}
	}
	fill := func(text string) string {
		return reference().ReplaceAllStringFunc(text, func(match string) string {
			name, otherwise, optional := strings.Cut(match[2:len(match)-1], ":-")
			value := proc.Getenv(env, name)
			if value == "" && !optional && !slices.Contains(env, name+"=") {
				err = thread.Invalidf("The MCP server `%s` needs the variable `%s`, which is not set.", e.name, name).
					WithRemedy("Set it in your shell's profile, or give a default as `${%s:-value}`. A model provider's key is never passed on.", name)
			}
			if !filepath.IsAbs(value) {
				hide(name, value)
			}
			return cmp.Or(value, otherwise)
		})
	}
	x.Command, x.URL, x.Env, x.Headers = fill(e.Command), fill(e.URL), maps.Clone(e.Env), maps.Clone(e.Headers)
	for _, arg := range e.Args {
		x.Args = append(x.Args, fill(arg))
	}
	for _, values := range []map[string]string{x.Env, x.Headers} {
		for name, value := range values {
			values[name] = fill(value)
			hide(name, values[name])
		}
	}
	if address, err := url.Parse(x.URL); err == nil {
		x.private = append(x.private, address.RawQuery)
	}
	x.secrets = slices.DeleteFunc(x.secrets, func(value string) bool { return len(value) < 8 })
	return x, err
}

// masked returns the text without private values. Very short ones, such as "1", are left, since they would match anywhere.
func (x expanded) masked(text string) string {
	longestFirst := slices.SortedFunc(slices.Values(x.private), func(a, b string) int { return len(b) - len(a) })
	for _, value := range longestFirst {
		if len(value) >= 6 {
			text = strings.ReplaceAll(text, value, "[secret]")
		}
	}
	return text
}
