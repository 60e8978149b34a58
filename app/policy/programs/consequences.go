package programs

import "regexp"

var consequences = []struct {
	command *regexp.Regexp
	words   string
}{
	{regexp.MustCompile(`^(curl|wget|ssh|scp|rsync|nc|gh|git (push|pull|fetch|clone|ls-remote))( |$)`), "reaches the network"},
	{regexp.MustCompile(`^((npm|pnpm|yarn|bun|pip3?|cargo|go|brew|apt|apt-get) (install|add|get|ci|i))( |$)`), "installs packages"},
	{regexp.MustCompile(`^(rm|rmdir|shred|git (clean|rm))( |$)`), "deletes files"},
	{regexp.MustCompile(`^(sudo|doas|su)( |$)`), "runs a command as another user"},
	{regexp.MustCompile(`^(kill|pkill|killall)( |$)`), "ends processes"},
	{regexp.MustCompile(`^(git (add|commit|merge|rebase|reset|checkout|switch|restore|cherry-pick))( |$)`), "changes the repository"},
	{regexp.MustCompile(`^(sh|bash|zsh|python3?|node|ruby|perl|make|npx|(go|cargo|npm|pnpm|yarn) (test|run))( |$)`), "runs code"},
}

// Consequence names a command and says in a few words why it needs approval.
func Consequence(text string) (name, words string) {
	for _, consequence := range consequences {
		if match := consequence.command.FindStringSubmatch(text); match != nil {
			return match[1], consequence.words
		}
	}
	return text, "is not known to be read-only"
}
