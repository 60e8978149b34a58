package proc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAWindowsLauncherIsPassedBySoThatArgumentsArriveIntact(t *testing.T) {
	dir, nodes := filepath.Join(t.TempDir(), "Zoë's 工具"), t.TempDir()
	write := func(path, content string) string {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "\n", "\r\n")), 0o700); err != nil {
			t.Fatal(err)
		}
		return path
	}
	node, env := write(filepath.Join(nodes, "node"), ""), []string{"PATH=" + nodes}
	script, args := filepath.Join(dir, "node_modules", "@a", "b.js"), []string{"--settings", `{"a": "100% & %PATH%"}`, "é\n^"}
	const npm = "SETLOCAL\nCALL :find_dp0\n\nendLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "
	for launcher, want := range map[string][]string{
		npm + `"%_prog%"  "%dp0%\node_modules\@a\b.js" %*` + "\n":                      {node, script},
		npm + `"%_prog%" --no-warnings=DEP0040 "%dp0%\node_modules\@a\b.js" %*` + "\n": {node, "--no-warnings=DEP0040", script},
		"CALL :find_dp0\n" + `"%dp0%\bin\b.exe"   %*` + "\n":                           {filepath.Join(dir, "bin", "b.exe")},
		") ELSE (\n" + `  node  "%~dp0\x\..\node_modules\@a\b.js" %*` + "\n)\n":        {node, script},
	} {
		got, err := pastShim(write(filepath.Join(dir, "b.CMD"), launcher), args, env)
		if want = append(want, args...); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %q, %v; want %q", launcher, got, err, want)
		}
	}

	own := write(filepath.Join(dir, "node.exe"), "")
	if got, err := pastShim(write(filepath.Join(dir, "b.cmd"), npm+`"%_prog%"  "%dp0%\b.js" %*`), nil, env); err != nil || got[0] != own {
		t.Errorf("with a node beside the launcher: %q, %v", got, err)
	}
	other := write(filepath.Join(dir, "other.bat"), "call something %*\n")
	if got, err := pastShim(other, []string{"-y", "a b"}, env); err != nil || !slices.Equal(got, []string{other, "-y", "a b"}) {
		t.Errorf("another batch file with plain arguments: %q, %v", got, err)
	}
	if got, err := pastShim(other, args, env); err == nil {
		t.Errorf("another batch file was given %q", got)
	}
}
