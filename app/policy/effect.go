package policy

import (
	"os"
	"slices"
	"strings"

	"reins/app/policy/programs"
	"reins/app/policy/shell"
	"reins/backends/paths"
	"reins/thread"
)

// Effect is the most that a call may do to files.
type Effect int

const (
	// Reads is known to change none.
	Reads Effect = iota
	// Writes may change some.
	Writes
	// Destroys is a command that is meant to delete or overwrite.
	Destroys
)

// destructive matches a program and what follows it.
const destructive = `(\S*[/\\])?(` +
	`(rm|unlink|shred|truncate|dd|mv|rsync|patch|rimraf|del|erase|rd|(?i:(remove|move)-item|(set|clear)-content|out-file))(\s|$)` +
	`|git\s+(-[Cc]\s+\S+\s+|-\S+\s+)*(reset|clean|checkout|restore|switch|stash|rm|rebase|merge|pull|revert|apply|read-tree|checkout-index)(\s|$)` +
	`|(g?sed|perl|ruby)\s(.*\s)?(-[0-9aElnprsuwz]*i|--in-place)` +
	`|find\s.*-delete` +
	`|(cp|ln)\s(.*\s)?(-[a-zA-Z]*[rRaf]|--(recursive|archive|force)))`

var (
	destructiveStep   = thread.Pattern(`^` + destructive)
	destructiveWithin = thread.Pattern("(^|[\\s;&|({'\"`])" + destructive)
	// runners take a command among their arguments.
	runners = []string{"sudo", "doas", "env", "xargs", "find", "fd", "parallel", "eval", "exec", "npx", "sh", "bash", "zsh", "timeout", "nice"}
)

// EffectOf tells what a call in a workspace may do. home is what "~" stands for.
func EffectOf(call thread.ToolCall, workspace, home string) Effect {
	switch call.Kind {
	case thread.ToolRead, thread.ToolSearch, thread.ToolWeb, thread.ToolAgent:
		return Reads
	case thread.ToolShell:
		effect := Reads
		for _, step := range examine(shell.Parse(call.Title, paths.Join(workspace, call.Dir), home)) {
			if step.destroys() {
				return Destroys
			}
			if !step.known || step.writes() {
				effect = Writes
			}
		}
		return effect
	}
	return Writes
}

func (s judgedStep) destroys() bool {
	switch {
	case s.Output != "" && strings.HasPrefix(strings.TrimLeft(s.Source, "&0123456789"), ">>"):
		return false
	case s.Output != "":
		return s.Unclear || s.overwrites()
	case s.known:
		return s.Program() != "touch" && s.overwrites()
	case s.Unclear || slices.Contains(runners, s.Program()):
		return destructiveWithin().MatchString(s.Source)
	}
	words := make([]string, len(s.Args))
	for i, word := range s.Args {
		words[i] = word.Text
	}
	return destructiveStep().MatchString(strings.Join(words, " "))
}

func (s judgedStep) overwrites() bool {
	return slices.ContainsFunc(s.accesses, func(access programs.Access) bool {
		if access.Touch != programs.Write || slices.Contains(devices, access.Path) {
			return false
		}
		info, err := os.Stat(paths.Join(s.Dir, access.Path))
		return err == nil && info.Mode().IsRegular() && info.Size() > 0
	})
}
