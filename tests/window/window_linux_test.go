package window

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/config"
	"reins/build"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestWindow(t *testing.T) {
	r := rig.Start(t)
	s, service := newScreen(t, r), newNotifications(t, r)
	s.env = append(s.env, "DBUS_SESSION_BUS_ADDRESS="+service.address)
	s.launch(built(), r.Project)
	defer s.keep("last")
	s.awaitTitle("Reins")
	r.Agent("claude")
	s.awaitPage("New thread")

	t.Log("a prompt that is typed gets its reply")
	sent := r.Model.NewGate()
	marker := r.Model.Script(model.Step{Gate: sent.Name, Shell: "cat notes.txt"}, model.Step{Say: "The notes hold **three** lines.\n\n```go\nfunc main() {}\n```"})
	s.do("key", "ctrl+n")
	s.do("type", "Count the lines "+marker)
	s.do("key", "Return")
	r.Reach(sent) // A click would overtake the keys.
	sent.Release()
	s.awaitPage("The notes hold three lines.")
	s.keep("reply")

	t.Log("Shift-Tab changes the mode, and an image, files and text can be pasted")
	first := r.Watch(rig.Call(r, api.ThreadsList, api.ListParams{}).Threads[0].ID)
	s.click("700", "725")
	s.do("key", "shift+Tab")
	first.Until("the next mode", func(v rig.View) bool { return v.Thread.Settings.Mode == thread.ModeEdits })
	draft := func() string { return fmt.Sprint(rig.Call(r, api.DraftGet, api.DraftRef{Owner: first.ID})) }
	s.paste("image/png", string(build.Icon))
	s.await("image.png", draft)
	r.WriteFiles(r.Home, map[string]string{"é 1.txt": "Pasted"})
	s.paste("text/uri-list", "file://"+r.Project+"/notes.txt\r\nfile://"+r.Home+"/%C3%A9%201.txt\r\n")
	s.await("notes.txt", draft)
	s.await("é 1.txt", draft)
	s.paste("UTF8_STRING", "Pasted words")
	s.await("Pasted words", draft)

	t.Log("another thread's end shows a notification and a badge, and the notification opens it")
	other := r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "codex"})
	rig.Call(r, api.ThreadUpdate, api.UpdateParams{Thread: other.ID, Title: new("In the background")})
	other.Complete(r.Model.Script(model.Step{Say: "It is `a < b` elsewhere."}))
	for shown := (notification{}); !strings.Contains(shown.summary, "In the background"); {
		select {
		case shown = <-service.shown:
		case <-r.Context().Done():
			t.Fatal("no notification came")
		}
		if strings.Contains(shown.body, "<") {
			t.Errorf("the notification's body holds markup: %q", shown.body)
		}
	}
	s.awaitTitle("(1) Reins")
	r.Must(service.click())
	s.awaitPage("It is a < b elsewhere.")
	s.awaitTitle("Reins")

	t.Log("the system's dialog adds a project")
	s.do("key", "ctrl+k")
	s.do("type", "Add project")
	s.do("key", "Return")
	s.answerDialog("Choose a folder", "alt+Home", "alt+o")
	s.awaitPage("Start a thread in")
	s.awaitPage(filepath.Base(r.Home))

	t.Log("the tool history lists the call, and the system's dialog saves it")
	s.click("80", "202")
	s.awaitPage("cat notes.txt")
	s.keep("history")
	s.click("1215", "47")
	s.answerDialog("Save ", "alt+Home", "alt+s")
	s.await("cat notes.txt", func() string {
		saved, _ := filepath.Glob(filepath.Join(r.Home, "*.csv"))
		if len(saved) == 0 {
			return "no file"
		}
		return r.ReadFile(saved[0])
	})

	t.Log("a server that was stopped stays stopped, until the user starts it")
	r.Stop()
	s.awaitPage("The server is not running")
	if config.Home(r.ReinsHome).Owned() {
		t.Fatal("the window started a server by itself")
	}
	s.click("1240", "43")
	s.await("connected", func() string {
		if page := s.page(); strings.Contains(page, "not running") || !strings.Contains(page, "In the background") {
			return page
		}
		return "connected"
	})
}
