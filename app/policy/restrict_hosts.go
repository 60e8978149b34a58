package policy

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"reins/app/policy/programs"
	"reins/thread"
)

var (
	embeddedURL = thread.Pattern(`(?i)[a-z][a-z0-9+.-]*://[^\s'"<>]+`)
	// networkTools take an address with no scheme.
	networkTools = strings.Fields(`curl wget http https xh aria2c ssh scp sftp rsync nc ncat netcat telnet ftp ping dig nslookup`)
	gitTransfers = strings.Fields(`clone fetch pull push ls-remote remote submodule`)
	defaultPorts = map[string]string{"http": "80", "https": "443", "ssh": "22"}
)

// allowsHost matches an allow rule: that host and port, or with a leading star its subdomains.
func allowsHost(pattern, host string) bool {
	return pattern == host || host != "" && host != webSearch && fits(pattern, host)
}

// hostOf reads a URL, or an address as curl, ssh or git would take it.
func hostOf(address string) (host, port string) {
	if !strings.Contains(address, "://") {
		address, _, _ = strings.Cut(address, "/")
		if i := strings.LastIndexByte(address, ':'); i >= 0 && strings.Trim(address[i+1:], "0123456789]") != "" {
			address = address[:i]
		}
		address = "//" + address
	}
	// The rest may hold what a program takes and the parser refuses.
	scheme, rest, _ := strings.Cut(strings.ReplaceAll(address, `\`, "/"), "//")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	parsed, err := url.Parse(scheme + "//" + rest)
	if err != nil {
		return "", ""
	}
	return strings.TrimSuffix(strings.ToLower(parsed.Hostname()), "."), cmp.Or(parsed.Port(), defaultPorts[parsed.Scheme])
}

// restrictsHost matches an ask or deny rule, which covers subdomains, and every port unless it names one.
func restrictsHost(pattern, address string) bool {
	name, onlyPort := hostOf(pattern)
	host, port := hostOf(address)
	return host != "" && (fits(name, host) || fits("*."+name, host)) && (onlyPort == "" || port == "" || port == onlyPort)
}

// RestrictsHost reports whether an ask or deny rule covers an address.
func RestrictsHost(rules []thread.Rule, address string) bool {
	return slices.ContainsFunc(rules, func(rule thread.Rule) bool {
		return rule.Action != Allow && rule.Kind == thread.ToolWeb && restrictsHost(rule.Pattern, address)
	})
}

func findHosts(pattern string, call thread.ToolCall, commands []programs.Command) (found finding) {
	switch host, _ := hostOf(call.URL); {
	case call.Kind == thread.ToolWeb && call.URL == "":
		found.raise(sure(pattern == webSearch || pattern == "*"), "")
	case call.Kind == thread.ToolWeb && host == "" && pattern != webSearch && !strings.HasPrefix(call.URL, "file:"):
		found.raise(maybe, "")
	}
	addresses := []string{call.URL}
	if call.Kind == thread.ToolMCP || call.Kind == thread.ToolWeb && call.URL != "" {
		addresses = append(addresses, embeddedURL().FindAllString(call.URL+" "+call.Input, -1)...)
	}
	covered := func(address string) bool { return restrictsHost(pattern, address) }
	found.raise(sure(slices.ContainsFunc(addresses, covered)), "")
	for _, c := range commands {
		addresses, dials := addressesOf(c)
		found.raise(sure(slices.ContainsFunc(addresses, covered)), c.Source)
		if dials && c.HidesWords() && pattern != webSearch {
			found.raise(maybe, c.Source)
		}
	}
	return found
}

// addressesOf lists what a command may connect to, and says whether connecting is its job.
func addressesOf(c programs.Command) (addresses []string, dials bool) {
	dials = slices.Contains(networkTools, c.Name)
	transfers := false
	if _, known := programs.Accesses(c.Step); known || c.Name == "echo" || c.Name == "printf" {
		return nil, false
	}
	for i, word := range c.Args {
		transfers = transfers || slices.Contains(gitTransfers, word.Text)
		if c.Name == "git" && !transfers {
			continue
		}
		addresses = append(addresses, embeddedURL().FindAllString(word.Text, -1)...)
		if _, value, _ := strings.Cut(word.Text, "="); dials && i > 0 && isFlag(word.Text) {
			addresses = append(addresses, value)
		} else if i > 0 && (dials || c.Name == "git" && strings.Contains(word.Text, "@")) {
			addresses = append(addresses, word.Text)
		}
	}
	return addresses, dials
}
