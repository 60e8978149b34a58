package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestDesktopApp(t *testing.T) {
	r := rig.Start(t)
	const link = "http://127.0.0.1:1/it's?a=1&b=2"
	r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "native"}).
		Complete(r.Model.Script(model.Step{Say: "[" + strings.Repeat("A long link. ", 200) + "](" + link + ")"}))
	opened := filepath.Join(r.Root, "opened")
	r.WriteFiles(r.Root, map[string]string{"opened": ""})
	r.Must(os.WriteFile(filepath.Join(r.Bin, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >>"+opened+"\n"), 0o700))
	s := newScreen(t, r)
	s.manage()
	defer s.keep("app-last")
	closed := s.launch(built(), r.Project)
	s.awaitTitle("(1) Reins")
	s.awaitPage("Start a thread in")

	t.Log("it has an icon, and the class that its desktop entry names")
	r.WantIn("the class", s.property("WM_CLASS"), `= "reins-desktop"`)
	r.WantIn("the entry", r.ReadFile(stage.Repository(), "build", "reins.desktop"), "StartupWMClass=reins-desktop\n")
	r.WantIn("the icon", s.property("WM_HINTS"), "to use for icon")

	t.Log("a link opens in the browser, whether by a click, the middle button or its menu")
	s.click("120", "267")
	s.awaitPage("A long link.")
	for i, follow := range []func(){
		func() { s.click("700", "300") },
		func() { s.do("mousemove", "700", "300", "click", "2") },
		func() { s.choose("700", "300", "3", "link", "Down") },
	} {
		follow()
		s.await(strings.Repeat(link+"\n", i+1), func() string { return r.ReadFile(opened) })
	}

	t.Log("the menus work, and the page is still the app's")
	s.choose("20", "12", "1", "menu", "Down", "Down", "Down")
	s.awaitPage("Theme")

	t.Log("a second launch brings the window back, on the folder that it names")
	other, err := r.NewProject("elsewhere", map[string]string{"a.txt": "a"})
	r.Must(err)
	id := s.window()
	s.do("windowminimize", "--sync", id)
	r.Must(s.launch(built(), other)())
	s.await(id, func() string { return s.look("xdotool", "getactivewindow") })
	s.await("Start a thread in elsewhere", func() string { return strings.Join(strings.Fields(s.page()), " ") })
	rig.Equal(r, "the windows", s.window(), id)

	t.Log("it opens maximised if it was, and otherwise at its last size")
	geometry := func() string { return s.look("xdotool", "getwindowgeometry", s.window()) }
	s.do("windowsize", id, "900", "600")
	s.await(`"width":900`, func() string { return s.look("cat", filepath.Join(r.ReinsHome, "window.json")) })
	s.look("wmctrl", "-i", "-r", id, "-b", "add,maximized_vert,maximized_horz")
	s.await("1280x", geometry)
	s.look("wmctrl", "-i", "-c", id)
	r.Must(closed())
	closed = s.launch(built())
	s.await("MAXIMIZED", func() string { return s.property("_NET_WM_STATE") })
	s.look("wmctrl", "-i", "-r", s.window(), "-b", "remove,maximized_vert,maximized_horz")
	s.await("900x600", geometry)

	t.Log("its key quits it")
	s.do("key", "ctrl+shift+q")
	r.Must(closed())
}

func TestTheWindowSaysWhyTheServerCannotStart(t *testing.T) {
	r := rig.New(t)
	r.WriteFiles(r.ReinsHome, map[string]string{"config.json": `{"idleSeconds": "soon"}`})
	s := newScreen(t, r)
	defer s.keep("no-server")
	s.launch(built())
	s.awaitTitle("Reins")
	s.awaitPage("config.json")
}
