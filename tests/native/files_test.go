package native

import (
	"os"
	"path/filepath"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestFilesAreSearchedAndChangedUnderThePolicy(t *testing.T) {
	onEach(t, everyAPI, func(s *scene) {
		outside := filepath.Join(filepath.Dir(s.Project), "outside.txt")
		s.Must(os.WriteFile(outside, []byte("colour\nprivate\n"), 0o600))
		s.Must(os.WriteFile(filepath.Join(s.Project, "paint.txt"), []byte("\uFEFFcolour\r\nred\r\n"), 0o600))
		s.Must(os.Symlink(outside, filepath.Join(s.Project, "link.txt")))
		s.Serve()
		th := s.thread(thread.ModeEdits)
		prompt := s.prompt(
			step{Calls: []step{use("list", map[string]any{}), use("glob", map[string]any{"pattern": "pa*.txt"}), use("grep", map[string]any{"pattern": "colour"}), {Read: "paint.txt"}}},
			step{Edit: &model.Edit{Path: "paint.txt", Old: "red", New: "green\nblue"}},
			step{Edit: &model.Edit{Path: "link.txt", Old: "colour", New: "shade"}},
			done)
		th.Send(prompt)
		request := th.Request(thread.RequestApproval)
		s.wantIn("the diff to approve", rig.Only(s.Rig, "diff", request.Approval.Call.Diffs).Patch, "-colour\n+shade\n")
		th.Answer(request, deny)
		view := th.Finish(thread.TurnCompleted)

		for _, text := range []string{"link.txt (link)", "paint.txt\n1:colour", "2\tred"} {
			s.wantHeard(s.heard(prompt), text, true)
		}
		s.wantHeard(s.heard(prompt), "\tprivate", false)
		rig.Equal(s.Rig, "the edited file", s.ReadFile(s.Project, "paint.txt"), "\uFEFFcolour\r\ngreen\r\nblue\r\n")
		rig.Equal(s.Rig, "the file outside", s.ReadFile(filepath.Dir(outside), "outside.txt"), "colour\nprivate\n")
		rig.Equal(s.Rig, "the turn's files", len(view.LastTurn().Files), 1)
	})
}
