package hazards

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/backends/proc"
	"reins/tests/rig"
	"reins/thread"
)

// profiles are the files that interactive shells read, where version managers put themselves.
var profiles = map[string]string{"bash": ".profile", "zsh": ".zshrc", "fish": ".config/fish/config.fish"}

// fromTheDock leaves the server the system's PATH and that login shell.
func (s *scene) fromTheDock(shell, profile string) {
	path, err := exec.LookPath(shell)
	s.Must(err)
	_, system, _ := strings.Cut(proc.Getenv(s.Env, "PATH"), ":")
	s.Env = proc.Setenv(proc.Setenv(s.Env, "PATH", system), "SHELL", path)
	s.WriteFiles(s.Home, files{profiles[shell]: profile})
}

func TestDetectionAgentAndTerminalAgreeOnAVersionManagersPrograms(t *testing.T) {
	t.Parallel()
	for shell := range profiles {
		t.Run(shell, func(t *testing.T) {
			s := newScene(t, codex) // It is a script, so it needs node too.
			_, system, _ := strings.Cut(proc.Getenv(s.Env, "PATH"), ":")
			s.fromTheDock(shell, `printf 'Welcome\033[1m\nPATH=noise'; echo oops >&2; export PATH="`+s.Bin+":"+system+`"`+"\n")
			s.serve()
			rig.Equal(s.Rig, "what is detected", s.Agent(s.backend).Info.Path, filepath.Join(s.Bin, s.backend))

			const which = `sh -c 'echo "node=$(command -v node) codex=$(command -v codex)"'`
			want := "node=" + s.Bin + "/node codex=" + s.Bin + "/codex"
			th := s.thread(thread.ModeFull)
			th.Complete(s.prompt(step{Shell: which}, done))
			s.WantIn("what the agent finds", rig.Only(s.Rig, "call", th.View.Calls()).Output, want)

			read := api.TerminalReadParams{Terminal: s.typeInNewTerminal(th, which).Terminal}
			for screen := ""; !strings.Contains(screen, want); {
				output := rig.Call(s.Rig, api.TerminalRead, read)
				screen, read.From, read.Size = screen+string(output.Data), output.Next, output.Size
			}
		})
	}
}

func TestAProfileThatHangsHoldsUpNoStartAndIsGivenUp(t *testing.T) {
	t.Parallel()
	for shell := range profiles {
		t.Run(shell, func(t *testing.T) {
			s := newScene(t, harness{backend: "native"})
			hang := s.newLifeline()
			s.fromTheDock(shell, "touch ~/read\n"+hang.command()+"\n")
			s.serve()
			rig.Call(s.Rig, api.ThreadsList, api.ListParams{})
			_, err := os.Stat(filepath.Join(s.Home, "read"))
			s.Want("a server that answers without the profile", os.IsNotExist(err))

			s.carryOn(s.thread(thread.ModeAsk))
			hang.waitForEnd("after the profile was given up")
		})
	}
}
