package worktrees

import (
	"testing"

	"reins/app/api"
)

func TestAnIncludeFileThatGitCannotReadIsNamed(t *testing.T) {
	s := newScene(t)
	s.sh(s.project.Path, `printf '\377\376.\000e\000n\000v\000' > .worktreeinclude`)
	_, err := s.try(api.NewWorktree{Name: "work"})
	s.wantProblem(err, ".worktreeinclude` is not UTF-8")
}
