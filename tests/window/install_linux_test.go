package window

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
)

// tool runs a program of the developer's, in their environment, and returns what it printed.
func tool(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	command := exec.Command(name, args...)
	command.Dir, command.Env = dir, append(os.Environ(), "MAKEFLAGS=")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, output)
	}
	return string(output)
}

func filesIn(r *rig.Rig, dir string) (files []string) {
	r.Must(fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	return files
}

// useInstalled runs a turn with the Reins below that prefix, and opens its window by its desktop entry.
func useInstalled(t *testing.T, r *rig.Rig, prefix string) {
	t.Helper()
	reins, entry := filepath.Join(prefix, "bin", "reins"), filepath.Join(prefix, "share", "applications", "reins.desktop")
	prompt := "Installed " + r.Model.Script(model.Step{Shell: "cat notes.txt"}, model.Step{Say: "It ends in {{quote:thr..}}."})
	r.WantIn("the reply", r.RunOf(reins, "run", "--backend", "claude", prompt).Stdout, "It ends in three.")
	completion := `source "$0/share/bash-completion/completions/reins" && complete -p reins`
	r.WantIn("bash's completion", r.RunOf("bash", "-c", completion, prefix).Stdout, "__start_reins")
	rig.Equal(r, "what desktop-file-validate finds", tool(t, "", "desktop-file-validate", entry), "")

	s := newScreen(t, r)
	s.manage()
	defer s.keep("installed")
	r.Must(s.launch("gio", "launch", entry)())
	s.awaitPage("Start a thread in")
	s.look("wmctrl", "-i", "-c", s.window())
	s.await("<>", func() string { return "<" + s.window() + ">" })
}

func TestMakeInstall(t *testing.T) {
	r := rig.New(t)
	prefix := filepath.Join(r.Home, `my "apps" é`)
	run := func(args ...string) string { // It takes the programs as they were built.
		return tool(t, stage.Repository(), "make", append([]string{"-o", "build", "-o", "desktop"}, args...)...)
	}
	r.WriteFiles(prefix, map[string]string{"share/reins/reins.db": "The data folder may be here."})
	r.WantIn("what it says", run("install", "PREFIX="+prefix), "PATH")
	useInstalled(t, r, prefix)

	t.Log("it can be repeated while a server runs from the old file")
	run("install", "PREFIX="+prefix)
	r.WantIn("the doctor's report", r.Run("doctor").Stdout, "running at")

	t.Log("DESTDIR gets the same files, which do not name it")
	staged := filepath.Join(r.Root, "staged")
	run("install", "PREFIX=/opt/reins", "DESTDIR="+staged)
	rig.Equal(r, "the number of files", len(filesIn(r, staged)), len(filesIn(r, prefix))-1)
	r.WantIn("the entry", r.ReadFile(staged, "opt/reins/share/applications/reins.desktop"), `Exec="/opt/reins/bin/reins"`)

	t.Log("uninstalling leaves only the user's data")
	run("uninstall", "PREFIX="+prefix)
	rig.Equal(r, "what is left", strings.Join(filesIn(r, prefix), " "), "share/reins/reins.db")
}
