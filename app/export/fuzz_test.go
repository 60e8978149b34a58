package export

import (
	"crypto/rand"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/attachments"
	"reins/store"
	"reins/tests/fuzzing"
	"reins/thread"
)

// A file is refused as invalid, or else gives a thread whose own export is accepted and has as many items.
func FuzzImport(f *testing.F) {
	fuzzing.AddFiles(f, "../../tests/cli/testdata/format1.json")
	dir, project := f.TempDir(), thread.Project{ID: "p", Path: "/stage/project"}
	db, err := store.Open(filepath.Join(dir, "reins.db"))
	if err != nil || db.SaveProject(project) != nil {
		f.Fatal("cannot set up the store", err)
	}
	f.Cleanup(func() { _ = db.Close() })
	importer, exporter := Importer{Store: db, Attachments: attachments.Shelf{Dir: dir, Store: db}}, Exporter{Store: db, Label: strings.ToUpper}
	checked := func(text string) (*file, error) {
		read, err := open(strings.NewReader(text))
		if err != nil {
			return nil, err
		}
		return read, read.check()
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		id := rand.Text()
		read, err := checked(fuzzing.Vary(text, edits))
		if err == nil {
			defer func() { _ = errors.Join(db.DeleteThread(id), importer.Attachments.Tidy()) }()
			_, err = importer.save(t.Context(), read, id, project)
		}
		if thread.IsProblem(err, thread.ProblemInvalid) {
			return
		}
		var written, page strings.Builder
		if err = errors.Join(err, exporter.Write(t.Context(), &written, id, "json"), exporter.Write(t.Context(), &page, id, "md")); err != nil {
			t.Fatal(err)
		}
		if again, err := checked(written.String()); err != nil || again.Counts.Items != read.Counts.Items || again.Counts.Turns != read.Counts.Turns {
			t.Errorf("%v in\n%s", err, &written)
		}
	})
}
