package store

import "reins/thread"

// Worktree is all that is kept of a worktree that Reins made.
type Worktree struct {
	thread.Worktree
	// Project may have been removed since.
	Project string `json:"project"`
	// Repository is the top of the project's own checkout, and Prefix the way from there to the project's folder.
	Repository string `json:"repository"`
	Prefix     string `json:"prefix,omitempty"`
	// OwnBranch is the branch that was made with it.
	OwnBranch string `json:"ownBranch"`
	// Start is the commit that it began from or was last removed at, and Merged the last that was merged back.
	Start  string `json:"start"`
	Merged string `json:"merged,omitempty"`
	// SetUp means that the set-up script has passed or been skipped.
	SetUp bool `json:"setUp,omitempty"`
}

// Worktree returns the worktree with that top folder, or a ProblemNotFound.
func (s *Store) Worktree(root string) (Worktree, error) {
	return one[Worktree](s, "worktree of Reins' at `"+root+"`", "SELECT data FROM worktrees WHERE root = ?", root)
}

// Worktrees returns them all, oldest first.
func (s *Store) Worktrees() ([]Worktree, error) {
	return all[Worktree](s, "SELECT data FROM worktrees ORDER BY rowid")
}

// SaveWorktree adds or replaces one.
func (s *Store) SaveWorktree(w Worktree) error {
	return s.write(true, func(t *tx) {
		t.exec("INSERT INTO worktrees VALUES (?, ?) ON CONFLICT (root) DO UPDATE SET data = excluded.data", w.Root, t.json(w))
	})
}

func (s *Store) DeleteWorktree(root string) error {
	return s.change("DELETE FROM worktrees WHERE root = ?", root)
}

// ThreadsIn returns the threads with that workspace, newest first.
func (s *Store) ThreadsIn(workspace string) ([]thread.Thread, error) {
	return all[thread.Thread](s, "SELECT data FROM threads WHERE data ->> '$.workspace' = ? ORDER BY updated_at DESC", workspace)
}
