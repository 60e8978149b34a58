package hazards

import (
	"os"
	"path/filepath"
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

func TestOddFoldersAndPromptsArriveIntact(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		var err error
		s.Project, err = s.NewProject(`Zoë's "100%" 工具 & $HOME`, files{"notes.txt": "one\n"})
		s.Must(err)
		s.serve()
		alias := filepath.Join(s.Home, "alias")
		s.Must(os.Symlink(s.Project, alias))
		project := s.AddProject(s.Project)
		for _, spelling := range []string{alias, s.Project + "/", s.Project + "/.git/..", "~/" + filepath.Base(s.Project), "'" + alias + "'"} {
			rig.Equal(s.Rig, "the project at "+spelling, s.AddProject(spelling).ID, project.ID)
		}

		prompt := `Say "it's 100%" to %PATH% & $HOME ^ \n ` + "`id`\n工具 " + s.prompt(step{Shell: "pwd"}, done)
		th := s.thread(thread.ModeFull)
		s.WantIn("the agent's folder", rig.Only(s.Rig, "call", th.Complete(prompt).Calls()).Output, s.Project)
		rig.Equal(s.Rig, "copies of the prompt", copies(s.Model.Requests("")[0], prompt), 1)
	})
}
