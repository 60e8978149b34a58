package imports

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

type (
	step  = model.Step
	files = map[string]string
)

type scene struct {
	*rig.Rig
	t *testing.T
}

func newScene(t *testing.T) scene {
	t.Parallel()
	return scene{rig.New(t), t}
}

// shell prepares a command as the user would type it in the project.
func (s scene) shell(line string) *exec.Cmd {
	command := exec.Command("/bin/bash", "-c", line)
	command.Dir, command.Env = s.Project, s.Env
	return command
}

// outside runs a harness with a prompt that plays the steps, and returns the prompt.
func (s scene) outside(line string, steps ...step) string {
	s.t.Helper()
	prompt := s.Model.Script(steps...)
	if out := s.Start(s.shell(fmt.Sprintf(line, "'"+prompt+"'")))(); out.Code != 0 {
		s.t.Fatalf("%s: %+v", line, out)
	}
	return prompt
}

// imported runs `reins import` and returns its result.
func (s scene) imported() (report api.ImportReport) {
	s.t.Helper()
	out := s.Run("import", "--json")
	lines := strings.Split(strings.TrimSpace(out.Stdout), "\n")
	s.Must(json.Unmarshal([]byte(lines[len(lines)-1]), &report))
	rig.Equal(s.Rig, "the exit code", out.Code, min(report.Failed, 1))
	return report
}

// wantImport imports, and checks the threads that were added and updated and the turns.
func (s scene) wantImport(added, updated, turns int) {
	s.t.Helper()
	if r := s.imported(); r.Added != added || r.Updated != updated || r.Turns != turns || r.Flaws != nil {
		s.t.Fatalf("got %s, want %d added, %d updated, %d turns and no flaws", rig.JSON(r), added, updated, turns)
	}
}

func (s scene) threads() []thread.Thread {
	return rig.Call(s.Rig, api.ThreadsList, api.ListParams{}).Threads
}

func (s scene) only() *rig.Thread {
	s.t.Helper()
	return s.Watch(rig.Only(s.Rig, "thread", s.threads()).ID)
}

// says completes a turn in Reins, and returns its prompt and what the model got for it.
func (s scene) says(th *rig.Thread, reply string) (string, model.Request) {
	s.t.Helper()
	prompt := s.Model.Script(step{Say: reply})
	th.Complete(prompt)
	requests := s.Model.Requests(prompt)
	return prompt, requests[len(requests)-1]
}

// tree describes every file below a folder, with its time.
func (s scene) tree(dir string) files {
	found := files{}
	s.Must(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			found[path] = fmt.Sprint(info.Size(), info.ModTime())
		}
		return err
	}))
	return found
}
