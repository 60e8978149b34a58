package worktrees

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/projects"
	"reins/thread"
)

func TestOnlyTheTextOfASetUpScriptRuns(t *testing.T) {
	for name, test := range map[string]struct{ saved, runs string }{
		"BOM and CRLF": {"\ufeffone\r\ntwo\r\n", "one\ntwo"},
		"a subshell":   {"(cd web && make)", "(cd web && make)"},
		"Latin-1":      {saved: "echo caf\xe9"},
		"UTF-16":       {saved: "\xff\xfel\x00s\x00"},
		"too large":    {saved: strings.Repeat("echo\n", 1<<18)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			all := &projects.Projects{Store: s.Store, Env: func() []string { return s.env }}
			s.Trust = all.TrustIn
			path := filepath.Join(s.project.Path, projects.SetupFile)
			s.must(os.Mkdir(filepath.Dir(path), 0o700))
			s.must(os.WriteFile(path, []byte(test.saved), 0o600))
			trust, err := all.Trust(s.project)
			s.must(err)
			s.project.TrustedHash = trust.Hash

			var ran string
			err = s.SetUp(t.Context(), s.thread(), s.project, func(script string) (thread.ToolCall, error) {
				ran = script
				return thread.ToolCall{Outcome: thread.OutcomeOK}, nil
			})
			if ran != test.runs {
				t.Errorf("it ran %q, want %q", ran, test.runs)
			}
			if test.runs != "" {
				s.must(err)
			} else if s.wantProblem(err, "not UTF-8 text of at most 1 MB"); !thread.IsProblem(err, thread.ProblemSetup) {
				t.Errorf("%v offers no way to go on without the script", err)
			}
		})
	}
}
