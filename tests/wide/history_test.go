package wide

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"reins/app/api"
	"reins/tests/rig"
	"reins/thread"
)

func BenchmarkTranscripts(b *testing.B) {
	atTwoSizes(b, func(s scene) {
		size := s.of(256 << 20)
		section("Transcripts: %d sessions, %d MB", s.writeTranscripts(size), size>>20)
		s.measure("Import", func() { s.reins("import") })
		s.measure("Import again", func() { s.reins("import") })
		s.measure("The first search, which waits for the index", func() { s.reins("search", "xylophone") })
		s.measure("Search for a common word: the first page", func() { rig.Call(s.Rig, api.Search, api.SearchParams{Text: "return"}) })
		s.measure("Search for a rare phrase", func() { s.reins("search", "hijacked connection") })
		longest := rig.Call(s.Rig, api.ThreadsList, api.ListParams{}).Threads[0]
		var th *rig.Thread
		s.measure("Open the longest, a twentieth of them", func() { th = s.Watch(longest.ID) })
		s.measure("Export it as Markdown", func() { s.reins("export", th.ID) })
		s.measure("Export it as JSON", func() {
			s.WriteFiles(s.Root, map[string]string{"export.json": s.reins("export", th.ID, "--format", "json")})
		})
		s.measure("Import that export", func() { s.reins("import", "--copy", filepath.Join(s.Root, "export.json")) })
		s.measure("Fork it", func() {
			rig.Call(s.Rig, api.ThreadFork, api.ForkParams{Thread: th.ID, Turn: th.View.Turns[len(th.View.Turns)-1].Number})
		})
		s.measure("Hand it to another agent", func() { s.reins("run", "--thread", th.ID, "--backend", "native", s.script()) })

		home, err := s.NewProject("elsewhere", map[string]string{"README.md": "Moved"})
		s.Must(err)
		other, joined := s.NewThread(s.AddProject(s.Home), thread.Settings{Backend: "native"}), s.AddProject(home)
		var slowest time.Duration
		s.measure("Relink the project to another", func() {
			relinked := make(chan error)
			go func() {
				_, err := rig.Try(s.Rig, api.ProjectRelink, api.RelinkParams{Project: longest.Project, Path: joined.Path})
				relinked <- err
			}()
			for {
				began := time.Now()
				other.Send("Hello")
				slowest = max(slowest, time.Since(began))
				select {
				case err := <-relinked:
					s.Must(err)
					return
				case <-time.After(200 * time.Millisecond):
				}
			}
		})
		fmt.Printf("| %-52s | %8d | | | |\n", "The longest wait of a message meanwhile", slowest.Milliseconds())
		s.measure("Delete the longest", func() { rig.Call(s.Rig, api.ThreadDelete, th.Ref) })
		database, err := os.Stat(filepath.Join(s.ReinsHome, "reins.db"))
		s.Must(err)
		fmt.Printf("\nThe database has %d MB.\n", database.Size()>>20)
	})
}
