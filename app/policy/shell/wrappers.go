package shell

import (
	"slices"
	"strings"

	"reins/thread"
)

var (
	duration    = thread.Pattern(`^\d+(\.\d+)?[smhd]?$`)
	commandFlag = thread.Pattern(`^-[leu]*c$`)
)

// unwrap drops the wrappers that do nothing but run the rest, so that the rest is what gets judged.
// Any other use of a wrapper stays as it is, an unknown program.
func (s *Step) unwrap() {
	for len(s.Env) == 0 {
		own := s.wrapperWords()
		if own == 0 || own >= len(s.Args) || strings.HasPrefix(s.Args[own].Text, "-") || strings.Contains(s.Args[own].Text, "=") ||
			slices.ContainsFunc(s.Args[:own], func(w Word) bool { return !w.Known() || w.Glob }) {
			return
		}
		s.Through, s.Args = append(slices.Clip(s.Through), s.Args), s.Args[own:]
	}
}

func (s *Step) wrapperWords() int {
	switch s.Program() {
	case "command", "nohup", "time":
		return 1
	case "timeout":
		if len(s.Args) > 1 && duration().MatchString(s.Args[1].Text) {
			return 2
		}
	case "nice":
		if len(s.Args) > 2 && s.Args[1].Text == "-n" && duration().MatchString(s.Args[2].Text) {
			return 3
		}
		return 1
	case "env":
		own := 1
		for own < len(s.Args) && harmless(s.Args[own]) {
			own++
		}
		return own
	}
	return 0
}

// inlineScript returns the script of a plain `sh -c SCRIPT`.
func (s *Step) inlineScript() (string, bool) {
	if name := s.Program(); name != "sh" && name != "bash" && name != "zsh" || len(s.Env) > 0 || len(s.Args) != 3 {
		return "", false
	}
	flag, script := s.Args[1], s.Args[2]
	return script.Text, flag.Known() && commandFlag().MatchString(flag.Text) && script.Known() && !script.Glob &&
		!strings.HasPrefix(script.Text, "-") && !strings.HasPrefix(script.Text, "+")
}
