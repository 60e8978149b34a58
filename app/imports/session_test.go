package imports

import (
	"context"
	"path/filepath"
	"testing"

	"reins/backends"
	"reins/store"
	"reins/thread"
)

func TestAPanicInATranscriptFailsOnlyThatReading(t *testing.T) {
	db, err := store.Open(filepath.Join(t.TempDir(), "reins.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	importer, readings := &Importer{Store: db}, 0
	read := func(context.Context, func(*backends.PastTurn) error, func(backends.Flaw)) error {
		if readings++; readings == 1 {
			panic("a line that the reader does not expect")
		}
		return nil
	}
	s := session{Transcript: backends.Transcript{Handle: "one", Stamp: "first", Read: read}}
	if err := importer.takeIn(t.Context(), s, &tally{}); !thread.IsProblem(err, thread.ProblemInternal) {
		t.Errorf("the panic gave %v", err)
	}
	if err := importer.takeIn(t.Context(), s, &tally{}); err != nil || readings != 2 {
		t.Errorf("the next import gave %v after %d readings, want it to read the session again", err, readings)
	}
}
