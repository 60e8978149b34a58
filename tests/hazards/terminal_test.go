package hazards

import (
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

func (s *scene) typeInNewTerminal(th *rig.Thread, line string) api.TerminalRef {
	s.t.Helper()
	id := rig.Call(s.Rig, api.TerminalOpen, api.TerminalOpenParams{Thread: th.ID})
	rig.Call(s.Rig, api.TerminalWrite, api.TerminalWriteParams{Terminal: id, Data: []byte(line + "\r")})
	return api.TerminalRef{Terminal: id}
}

func TestNoProcessOutlivesItsTerminal(t *testing.T) {
	t.Parallel()
	type ending func(*scene, *rig.Thread, api.TerminalRef)
	for name, end := range map[string]ending{
		"close":   func(s *scene, _ *rig.Thread, tab api.TerminalRef) { rig.Call(s.Rig, api.TerminalClose, tab) },
		"archive": func(s *scene, th *rig.Thread, _ api.TerminalRef) { s.archive(th) },
		"delete":  func(s *scene, th *rig.Thread, _ api.TerminalRef) { rig.Call(s.Rig, api.ThreadDelete, th.Ref) },
		"remove the project": func(s *scene, _ *rig.Thread, _ api.TerminalRef) {
			rig.Call(s.Rig, api.ProjectRemove, api.ProjectRef{Project: s.AddProject(s.Project).ID})
		},
		"stop": func(s *scene, _ *rig.Thread, _ api.TerminalRef) { s.Stop() },
		"kill": func(s *scene, _ *rig.Thread, _ api.TerminalRef) { s.Kill() },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, harness{backend: "native"})
			litter, wantSpared := s.newLifeline(), s.startBystander()
			s.serve()
			th, stubborn := s.thread(thread.ModeAsk), litter.command()
			line, count := "(env -i "+stubborn+" &); "+stubborn+" & "+stubborn, 3
			if name != "kill" { // After a kill, one that has left the session waits for the next server's sweep.
				line, count = `(perl -MPOSIX -e 'fork and exit; setsid; exec @ARGV' `+stubborn+" &); "+line, 4
			}
			tab := s.typeInNewTerminal(th, line)
			litter.waitForStart(count)
			end(s, th, tab)
			litter.waitForEnd("after " + name)
			wantSpared()
		})
	}
}

func TestATerminalIsTheUsersOwn(t *testing.T) {
	s := newScene(t, harness{backend: "native"})
	s.WriteFiles(s.Home, files{".profile": s.ReadFile(s.Home, ".profile") + "echo Noise\nexport FROM_PROFILE=yes\n"})
	s.serve()
	th := s.thread(thread.ModeFull)
	tab := s.typeInNewTerminal(th, "echo profile=$FROM_PROFILE,thread=$REINS_THREAD,")
	read := api.TerminalReadParams{Terminal: tab.Terminal}
	for screen := ""; !strings.Contains(screen, "profile=yes,thread=,"); {
		output := rig.Call(s.Rig, api.TerminalRead, read)
		screen, read.From, read.Size = screen+string(output.Data), output.Next, output.Size
	}

	guest := s.DialFrom(th.ID)
	for _, method := range api.Signatures {
		if strings.HasPrefix(method.Name, "terminal") || method.Name == string(api.ActionSave) {
			_, err := client.Call(s.Context(), guest, api.Method[api.TerminalRef, api.None](method.Name), tab)
			s.Want(method.Name+" to be closed to an agent's CLI", thread.IsProblem(err, thread.ProblemForbidden))
		}
	}

	s.archive(th)
	_, err := rig.Try(s.Rig, api.TerminalOpen, api.TerminalOpenParams{Thread: th.ID})
	s.Want("no terminal in an archived thread", thread.IsProblem(err, thread.ProblemConflict))
}
