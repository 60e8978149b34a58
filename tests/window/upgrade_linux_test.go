package window

import (
	"path/filepath"
	"strings"
	"testing"

	"reins/tests/rig"
	"reins/tests/stage"
)

// withMarkedPage returns the flag of `go build` that adds a line to the page.
func withMarkedPage(s *screen, line string) string {
	page, marked := filepath.Join(stage.Repository(), "frontend", "dist", "index.html.gz"), filepath.Join(s.Root, "index.html")
	s.WriteFiles(s.Root, map[string]string{
		"index.html":   strings.Replace(s.look("gzip", "-dc", page), "</body>", "<p>"+line+"</p></body>", 1),
		"overlay.json": rig.JSON(map[string]any{"Replace": map[string]string{page: marked + ".gz"}}),
	})
	s.look("gzip", "-n", marked)
	return "-overlay=" + filepath.Join(s.Root, "overlay.json")
}

func TestAnOpenWindowFollowsAnUpgrade(t *testing.T) {
	r := rig.New(t)
	s := newScreen(t, r)
	defer s.keep("upgrade-last")
	newer := r.BuildVersion("999.0.0", withMarkedPage(s, "The newer page"))
	s.launch(built(), r.Project)
	s.awaitTitle("Reins")
	s.awaitPage("Start a thread in")
	s.do("key", "ctrl+n")
	s.do("type", "Half a thought")
	s.await("Half a thought", s.field)

	rig.Equal(r, "the exit code", r.RunOf(newer, "threads").Code, 0)
	s.awaitPage("The newer page")
	s.do("key", "ctrl+n")
	s.await("Half a thought", s.field)
	r.WantIn("the doctor's report", r.RunOf(newer, "doctor").Stdout, "version 999.0.0, running")
}
