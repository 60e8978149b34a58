package conformance

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestTrust(t *testing.T) {
	apart(t, projectRunsNothingUntilTrusted, usersFilesStayUntouched)
}

func projectRunsNothingUntilTrusted(s *scene) {
	// The harness's own trust must not stand in for the user's trust in Reins.
	s.setUp.trustProject(s)
	s.Serve()
	project := api.ProjectRef{Project: s.project().ID}
	s.want("a project with nothing to run to need no trust", rig.Call(s.Rig, api.ProjectTrust, project).Trusted)

	server, hook := filepath.Join(s.Root, "server-ran"), filepath.Join(s.Root, "hook-ran")
	hooked := s.setUp.project(s, mcpServer(server), "touch "+hook)
	th := s.thread(thread.ModeFull)
	wantLoaded := func(th *rig.Thread, loaded bool) {
		s.t.Helper()
		prompt := s.prompt(ping, done)
		th.Complete(prompt)
		results := s.heard(prompt).Texts(model.Result)
		equal(s, "whether the project's tool answered", strings.Contains(results[len(results)-1], "pong"), loaded)
		s.wantFile(server, loaded)
		s.wantFile(hook, loaded && hooked)
	}
	s.command("compact")
	wantLoaded(th, false)

	trust := rig.Call(s.Rig, api.ProjectTrust, project)
	s.want("the project to need trust", !trust.Trusted && !trust.Changed)
	var runs []string
	for _, file := range trust.Files {
		runs = append(runs, file.Runs...)
	}
	s.wantIn("what would run", strings.Join(runs, "\n"), server)
	rig.Call(s.Rig, api.ProjectSetTrust, api.SetTrustParams{Project: project.Project, Hash: trust.Hash})
	wantLoaded(th, true)

	server, hook = server+"-changed", hook+"-changed"
	s.setUp.project(s, mcpServer(server), "touch "+hook)
	wantLoaded(th, false)
	wantLoaded(s.thread(thread.ModeFull), false)
	trust = rig.Call(s.Rig, api.ProjectTrust, project)
	s.want("the change to end the trust", !trust.Trusted && trust.Changed)
}

func usersFilesStayUntouched(s *scene) {
	theirs := func() files {
		return s.contents(s.dir, filepath.Join(s.Home, ".claude", "settings.json"), filepath.Join(s.Home, ".codex", "config.toml"), filepath.Join(s.Home, ".codex", "rules"))
	}
	s.setUp.project(s, mcpServer(filepath.Join(s.Root, "started")), "true")
	want := theirs()
	s.Serve()
	project := s.project().ID
	trust := rig.Call(s.Rig, api.ProjectTrust, api.ProjectRef{Project: project})
	rig.Call(s.Rig, api.ProjectSetTrust, api.SetTrustParams{Project: project, Hash: trust.Hash})
	th := s.thread(thread.ModeEdits)
	s.asked(th, create("made"), thread.Answer{Accept: true, Scope: thread.ScopeProject})
	s.change(th, thread.Settings{Backend: s.backend, Model: s.otherModel, Effort: "high", Mode: thread.ModeFull})
	th.Complete(s.prompt(step{Edit: &model.Edit{Path: "notes.txt", Old: "two", New: "2"}}, done))
	s.Stop()

	want[s.path("made")], want[s.path("notes.txt")] = "", "one\n2\nthree\n"
	got := theirs()
	for path, content := range got {
		if wanted, known := want[path]; !known || content != wanted {
			s.t.Errorf("%s was written: %.300q", path, content)
		}
	}
	equal(s, "files", len(got), len(want))
}

// contents reads every file at or below the paths.
func (s *scene) contents(paths ...string) files {
	contents := files{}
	for _, root := range paths {
		s.Must(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if os.IsNotExist(err) {
				return nil
			}
			if err == nil && !entry.IsDir() {
				contents[path] = s.ReadFile(path)
			}
			return err
		}))
	}
	return contents
}
