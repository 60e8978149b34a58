//go:build unix

package shell_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"reins/app/policy/shell"
)

// Every word of up to three pieces that the package claims to know is checked against the real bash.
func TestKnownWordsAreWhatBashPasses(t *testing.T) {
	pieces := []string{
		"", "a", "/", "~", "~/", `\`, `\\`, `\ `, `\$`, "$", "'", `"`, `''`, `'b c'`, `"\a\"\$"`, "\"a \\\nb\"", "'a \\\nb'",
		"$HOME", `"${HOME}"`, "{", "}", ",", "{x,y}", "{x,}", "{}", "{~,x}", "@{u}", "a=", "=", ":", "..", "#", "!", "é", "%", "^",
	}
	dir, home := t.TempDir(), "/home/me"
	var script strings.Builder
	var commands, want []string
	for i := range len(pieces) * len(pieces) * len(pieces) {
		n := len(pieces)
		command := `printf '<%s>' . ` + pieces[i%n] + pieces[i/n%n] + pieces[i/n/n] + " .\n"
		steps := shell.Parse(command, dir, home)
		if len(steps) != 1 || steps[0].Unclear {
			continue
		}
		var words []string
		for _, word := range steps[0].Args[2:] {
			words = append(words, "<"+word.Text+">")
		}
		commands, want = append(commands, command), append(want, strings.Join(words, ""))
		script.WriteString(command + "printf '\\0'\n")
	}
	bash := exec.CommandContext(t.Context(), "bash")
	bash.Dir, bash.Env, bash.Stdin = dir, []string{"HOME=" + home}, strings.NewReader(script.String())
	output, err := bash.Output()
	got := strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00")
	if err != nil || len(got) != len(want) || len(want) < 10000 {
		t.Fatalf("bash answered %d of %d commands: %v", len(got), len(want), err)
	}
	for i := 0; !slices.Equal(got, want) && i < len(got); i++ {
		if got[i] != want[i] {
			t.Errorf("%q: bash passes %q, not %q", commands[i], got[i], want[i])
		}
	}
}
