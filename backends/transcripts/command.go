package transcripts

import (
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Command is a program to be run in the user's terminal.
type Command struct {
	Dir string
	// Variable is set to Value, unless that is empty, and those in Unset are removed.
	Variable, Value string
	Unset           []string
	Words           []string
}

// String is the command for PowerShell on Windows, and else for bash or zsh.
func (c Command) String() string {
	if runtime.GOOS == "windows" {
		return c.powerShell()
	}
	return c.posix()
}

func (c Command) posix() string {
	line := "cd " + Join(c.Dir) + " && "
	if len(c.Unset) > 0 {
		line += "env -u " + strings.Join(c.Unset, " -u ") + " "
	}
	if c.Value != "" {
		line += c.Variable + "=" + Join(c.Value) + " "
	}
	return line + Join(c.Words...)
}

// Join quotes words for bash.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i], _ = syntax.Quote(word, syntax.LangBash) // It fails only on a NUL, which no path or argument holds.
	}
	return strings.Join(quoted, " ")
}

func (c Command) powerShell() string {
	doubled := strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")
	quote := func(word string) string { return "'" + doubled.Replace(word) + "'" }
	line := "Set-Location -LiteralPath " + quote(c.Dir) + " -ErrorAction Stop; "
	for _, name := range c.Unset {
		line += "$env:" + name + "=$null; "
	}
	if c.Value != "" {
		line += "$env:" + c.Variable + "=" + quote(c.Value) + "; "
	}
	line += "&"
	for _, word := range c.Words {
		line += " " + quote(word)
	}
	return line
}
