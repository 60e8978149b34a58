// Package stage sets up a scratch machine on which the real harnesses run against
// the scripted model: a home folder with their configuration, a data folder, a git
// project, and an environment built from nothing. Its PATH holds the pinned npm copies
// of the harnesses, node, git and the system's tools, and no other harness.
//
// From a Go test:
//
//	s := stage.For(t)
//	marker := s.Model.Script(model.Step{Say: "Hello."})
//	place := backends.Place{Dir: s.Project, Env: s.Env}
//
// From any other program, run reins/tests/stage/cmd. It prints a [Stage] as one line
// of JSON and removes it when its stdin closes. Package model describes the control API.
//
//	{"root": DIR, "home": DIR, "reinsHome": DIR, "project": DIR, "bin": DIR, "spare": DIR,
//	 "env": {"HOME": ...}, "model": URL, "control": URL}
//
// Tests may rewrite any file of a stage. The login shell is bash, and ~/.profile restores the PATH.
package stage

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reins/tests/model"
)

// Key is the made-up API key of every harness.
const Key = "scripted-key"

// Stage is a scratch machine and its model. All its folders are below Root.
type Stage struct {
	Root      string `json:"root"`
	Home      string `json:"home"`
	ReinsHome string `json:"reinsHome"`
	// Project is a git repository with README.md and notes.txt, which holds Notes.
	Project string `json:"project"`
	// Bin leads the PATH and holds links to the harnesses.
	Bin string `json:"bin"`
	// Spare holds the harnesses that are on the PATH only after Install.
	Spare string `json:"spare"`
	// Env is a whole environment, as KEY=value.
	Env   []string     `json:"-"`
	Model *model.Model `json:"-"`
}

// Notes is the content of a new project's notes.txt.
const Notes = "one\ntwo\nthree\n"

// For sets up a stage that lasts as long as the test, which fails if the model refused a request.
func For(t testing.TB) *Stage {
	t.Helper()
	s, err := New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, reason := range s.Model.Refusals() {
			t.Errorf("the model refused a request: %s", reason)
		}
		if err := s.Close(); err != nil {
			t.Errorf("removing the stage: %v", err)
		}
	})
	return s
}

// New starts a model and sets up a stage in the temporary folder.
func New() (*Stage, error) {
	temp, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp(temp, "reins-stage-")
	if err != nil {
		return nil, err
	}
	home := filepath.Join(root, "home")
	s := &Stage{Root: root, Home: home, ReinsHome: filepath.Join(root, "data"), Bin: filepath.Join(root, "bin"), Spare: filepath.Join(root, "spare"), Model: model.Start()}
	if err = s.furnish(); err == nil {
		s.Project, err = s.NewProject("project", map[string]string{"README.md": "# Project\n", "notes.txt": Notes})
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close stops the model and removes the stage.
func (s *Stage) Close() error {
	s.Model.Close()
	return os.RemoveAll(s.Root)
}

// NewProject makes a git repository in the home folder, commits the files, and returns its path.
func (s *Stage) NewProject(name string, files map[string]string) (string, error) {
	dir := filepath.Join(s.Home, name)
	if err := WriteFiles(dir, files); err != nil {
		return "", err
	}
	for _, args := range [][]string{{"init", "--template="}, {"add", "."}, {"commit", "--message", "Start the project"}} {
		git := exec.Command(filepath.Join(s.Bin, "git"), args...)
		git.Dir, git.Env = dir, s.Env
		if output, err := git.CombinedOutput(); err != nil {
			return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, output)
		}
	}
	return dir, nil
}

// WriteFiles writes each content to its path below dir, making folders as needed.
func WriteFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}
