package programs

import (
	"regexp"

	"reins/thread"
)

var consequences = []struct {
	command func() *regexp.Regexp
	words   string
}{
	{thread.Pattern(`^(curl|wget|ssh|scp|rsync|nc|gh|git (push|pull|fetch|clone|ls-remote))( |$)`), "reaches the network"},
	{thread.Pattern(`^((npm|pnpm|yarn|bun|pip3?|cargo|go|brew|apt|apt-get) (install|add|get|ci|i))( |$)`), "installs packages"},
	{thread.Pattern(`^(rm|rmdir|shred|git (clean|rm))( |$)`), "deletes files"},
	{thread.Pattern(`^(sudo|doas|su)( |$)`), "runs a command as another user"},
	{thread.Pattern(`^(kill|pkill|killall)( |$)`), "ends processes"},
	{thread.Pattern(`^(git (add|commit|merge|rebase|reset|checkout|switch|restore|cherry-pick))( |$)`), "changes the repository"},
	{thread.Pattern(`^(sh|bash|zsh|python3?|node|ruby|perl|make|npx|(go|cargo|npm|pnpm|yarn) (test|run))( |$)`), "runs code"},
}

// Consequence names a command and says in a few words why it needs approval.
func Consequence(text string) (name, words string) {
	for _, consequence := range consequences {
		if match := consequence.command().FindStringSubmatch(text); match != nil {
			return match[1], consequence.words
		}
	}
	return text, "is not known to be read-only"
}
