package sandbox

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reins/thread"
)

// signs are how programs word what the sandbox does to them. "Permission denied" is not among them: it has other causes.
var signs = []string{
	"read-only file system", "erofs", "operation not permitted", "eperm", "resource busy", "ebusy", "no new privileges", "no such process",
	"network is unreachable", "enetunreach", "connection refused", "econnrefused", "failed to connect", "couldn't connect", "could not connect",
	"cannot connect", "unable to connect", "error connecting", "trying to connect", "dial tcp", "dial unix",
	"could not resolve host", "couldn't resolve host", "unable to resolve host", "name resolution", "name or service not known",
	"nodename nor servname", "eai_again", "enotfound", "unknownhostexception", "dns error", "bwrap: ", "sandbox-exec: ",
}

// Denial returns the line of a failed command's output that looks like the sandbox's doing, or "".
func Denial(command, output string, exitCode int) string {
	for line := range strings.Lines(output) {
		lower := strings.ToLower(line)
		if slices.ContainsFunc(signs, func(sign string) bool { return hasWords(lower, sign) }) {
			return thread.Headline(line, 200)
		}
	}
	if (exitCode == 6 || exitCode == 7) && strings.Contains(command, "curl ") {
		return "curl could not connect"
	}
	return ""
}

// hasWords keeps "FileNotFoundError" from counting as ENOTFOUND.
func hasWords(line, words string) bool {
	before, _, found := strings.Cut(line, words)
	return found && strings.TrimRight(before, "abcdefghijklmnopqrstuvwxyz") == before
}

// needsOutside lists, by program, the subcommands that write to .git or need the network.
var needsOutside = map[string]string{
	"git":  "add am checkout cherry-pick clone commit fetch merge mv pull push rebase reset restore revert rm stash switch",
	"gh":   "api issue pr release repo run search workflow",
	"npm":  "add ci i install publish update",
	"pnpm": "add i install publish update", "yarn": "add install", "bun": "add install",
	"pip": "install", "pip3": "install", "uv": "add", "go": "get", "cargo": "add fetch install update",
}

// Hopeless reports whether a command is all but sure to fail in the sandbox, so that trying would only waste an approval.
func Hopeless(command string) (hopeless bool) {
	// The parser recurses, and running out of stack cannot be recovered from.
	if len(command) > 1<<15 {
		return false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return false
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) < 2 {
			continue
		}
		var words []string
		for _, word := range call.Args {
			words = append(words, word.Lit())
		}
		if words[0] == "git" && words[1] == "init" {
			return false // A new repository can be written.
		}
		reads := words[1] == "stash" && (slices.Contains(words, "list") || slices.Contains(words, "show"))
		hopeless = hopeless || !reads && !slices.Contains(words, "--offline") && slices.Contains(strings.Fields(needsOutside[words[0]]), words[1])
	}
	return hopeless
}
