package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"

	"mvdan.cc/sh/v3/syntax"

	"reins/tests/stage"
)

// desktopVariables lead to the user's screen and say which browser is theirs.
var desktopVariables = []string{
	"DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "BROWSER",
	"XDG_RUNTIME_DIR", "XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE", "XDG_DATA_DIRS",
}

// reachDesktop lets a program on the stage open a window or the user's own browser. It returns the variables to add.
func reachDesktop(s *stage.Stage) ([]string, error) {
	home := os.Getenv("HOME")
	env := []string{"XAUTHORITY=" + cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(home, ".Xauthority"))}
	for _, name := range desktopVariables {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	// A browser started with the stage's folders would get a new profile, and lose it when the demo ends.
	for _, name := range []string{"xdg-open", "open"} {
		opener, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		script := "#!/bin/sh\nexec env"
		for _, word := range []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "TMPDIR=" + os.TempDir(), opener} {
			quoted, err := syntax.Quote(word, syntax.LangPOSIX)
			if err != nil {
				return nil, err
			}
			script += " " + quoted
		}
		if err := os.WriteFile(filepath.Join(s.Bin, name), []byte(script+" \"$@\"\n"), 0o700); err != nil {
			return nil, err
		}
	}
	return env, nil
}
