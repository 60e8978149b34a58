package store

import (
	"errors"
	"path/filepath"
	"testing"

	"reins/thread"
)

func TestAFrozenStoreKeepsAThreadThatIsDeletedMeanwhile(t *testing.T) {
	s, err := Open(filepath.Join(t.TempDir(), "reins.db"))
	if err != nil {
		t.Fatal(err)
	}
	batch := Batch{ThreadID: "t", Thread: &thread.Thread{ID: "t", Project: "p"}, Items: []thread.Item{{Seq: 1, Kind: thread.ItemUser, Text: "kept"}}}
	var item thread.Item
	err = errors.Join(s.SaveProject(thread.Project{ID: "p"}), s.Save(batch), s.Frozen(func(view *Store) (err error) {
		_, firstErr := view.Thread("t")
		deleteErr := s.DeleteThread("t")
		item, err = view.Item("t", 1)
		return errors.Join(firstErr, deleteErr, err)
	}), s.Close())
	if err != nil || item.Text != "kept" {
		t.Errorf("got %+v, %v", item, err)
	}
}
