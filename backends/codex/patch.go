package codex

import (
	"strings"

	"reins/thread"
)

var patchCommand = thread.Pattern(`(?s)^apply_patch <<'(\w+)'\n(\*\*\* Begin Patch\n.*\n\*\*\* End Patch)\n(\w+)\n?$`)

// patchInCommand recognizes a command that can do nothing but apply a patch.
func patchInCommand(command string) (patch string, only bool) {
	match := patchCommand().FindStringSubmatch(command)
	if match == nil || match[1] != match[3] || strings.Contains(match[2], "\n"+match[1]) || !strings.Contains(match[2], " File: ") {
		return "", false
	}
	return match[2], true
}
