package stage

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestLoginShellFindsOnlyThePinnedHarnesses(t *testing.T) {
	s := For(t)
	shell := exec.Command("/bin/bash", "-lc", "type -aP claude codex")
	shell.Env = s.Env
	found, err := shell.Output()
	if want := s.Bin + "/claude\n" + s.Bin + "/codex\n"; err != nil || string(found) != want {
		t.Errorf("found %q, %v; want %q", found, err, want)
	}
}

func TestSystemFolderLosesItsHarnesses(t *testing.T) {
	system := t.TempDir()
	if err := WriteFiles(system, map[string]string{"claude": "", "ls": ""}); err != nil {
		t.Fatal(err)
	}
	dir, err := withoutHarnesses(system, filepath.Join(t.TempDir(), "mirror"))
	if err != nil {
		t.Fatal(err)
	}
	if programs, err := os.ReadDir(dir); err != nil || len(programs) != 1 || programs[0].Name() != "ls" {
		t.Errorf("got %v, %v; want only ls", programs, err)
	}
}
