package wide

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"reins/app/api"
	"reins/backends"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func BenchmarkRepository(b *testing.B) {
	atTwoSizes(b, func(s scene) {
		files, bytes := s.copySource()
		section("Go's source: %d files, %d MB", files, bytes>>20)
		th := s.newThread("native")
		turn := func(name string, steps ...model.Step) {
			s.measure(name, func() {
				s.reins("run", "--thread", th.ID, s.script(steps...))
				rig.Call(s.Rig, api.ThreadSettle, th.Ref)
			})
		}
		tool := func(name, input string) model.Step { return model.Step{Tool: &model.Tool{Name: name, Raw: input}} }
		turn("First turn, which writes a file", model.Step{Write: &model.Write{Path: "new.txt", Content: "New\n"}})
		turn("A turn with no call")
		turn("read", model.Step{Read: "net/http/server.go"})
		turn("glob", tool("glob", `{"pattern":"*_test.go"}`))
		for _, pattern := range []string{`ListenAndServe`, `(?i)deadline exceeded`, `func \(\w+ \*\w+\) Close\(`, `[A-Z]{12}\d`} {
			turn("grep "+pattern, tool("grep", rig.JSON(map[string]string{"pattern": pattern})))
		}
		turn("A turn that changes 1 file in 20", model.Step{Shell: `git ls-files '*.go' | awk 'NR % 20 == 0' | xargs sed -i '1i // Changed.'`})
		var paths []string
		for _, scope := range []api.ChangeScope{api.ScopeTurn, api.ScopeUncommitted} {
			s.measure("Changes: "+string(scope), func() {
				paths = nil
				for _, file := range rig.Call(s.Rig, api.ChangesList, api.ChangesParams{Thread: th.ID, Scope: scope}).Files {
					paths = append(paths, file.Path)
				}
			})
		}
		var rewound api.Rewound
		s.measure("Rewind that turn", func() {
			rewound = rig.Call(s.Rig, api.RewindApply, api.RewindParams{Thread: th.ID, BeforeTurn: len(th.Load().Turns)})
		})
		s.measure("Undo the rewind", func() { rig.Call(s.Rig, api.RewindUndo, api.RewindRef{Thread: th.ID, Rewind: rewound.ID}) })
		s.measure("Commit", func() {
			rig.Call(s.Rig, api.ShipCommit, api.CommitParams{Thread: th.ID, Paths: paths, Message: "Change"})
		})
		s.measure("First turn in a new worktree", func() {
			s.reins("run", "--worktree", "--backend", "native", "--mode", "full", s.script(model.Step{Shell: "touch new"}))
		})
	})
}

func BenchmarkDocuments(b *testing.B) {
	atTwoSizes(b, func(s scene) {
		files, bytes := s.copySource()
		section("Documents: %d files, %d MB", files, bytes>>20)
		rig.Call(s.Rig, api.ToolsAddFolder, backends.DocumentFolder{Path: s.Project})
		for _, name := range []string{"First search", "Second search"} {
			s.measure(name, func() {
				s.WantIn("the passages", rig.Call(s.Rig, api.ToolsTryDocuments, api.TryToolParams{Text: "hijacked connection"}).Text, "server.go")
			})
		}
	})
}

func BenchmarkCompletion(b *testing.B) {
	atTwoSizes(b, func(s scene) {
		next, count := s.excerpts(), s.of(100_000)
		for i := range count {
			path, _ := next(8 << 10)
			path = filepath.Join(s.Project, fmt.Sprint("module", i/2000), filepath.Dir(path), fmt.Sprint(i%7, i, filepath.Base(path)))
			s.Must(os.MkdirAll(filepath.Dir(path), 0o700))
			s.Must(os.Link(filepath.Join(s.Project, "notes.txt"), path))
			if i%10_000 == 0 { // A file can have only so many links.
				s.shell("cp notes.txt copy && mv copy notes.txt")
			}
		}
		s.shell("git add --all")
		section("@file: %d paths", count)
		project := s.AddProject(s.Project)
		for _, query := range []string{"s", "server", "nthttpsrv", "xylophone"} {
			s.measure("@"+query, func() { rig.Call(s.Rig, api.ProjectFiles, api.FilesParams{Project: project.ID, Query: query}) })
		}
		th := s.NewThread(project, thread.Settings{Backend: "native", Mode: thread.ModeFull})
		for _, name := range []string{"First turn there", "Second turn there"} {
			s.measure(name, func() { th.Complete(s.script(model.Step{Shell: "date > now"})) })
		}
	})
}
