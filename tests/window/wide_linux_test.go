package window

import (
	"bytes"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// BenchmarkWindow times the real window on a store of 5,000 threads, for `make bench-wide`.
func BenchmarkWindow(b *testing.B) {
	r := rig.New(b)
	seed := exec.Command("go", "run", "./tests/seed", filepath.Join(r.ReinsHome, "reins.db"), r.Home)
	seed.Dir, seed.Stderr = stage.Repository(), os.Stderr
	r.Must(seed.Run())
	r.Serve()
	rig.Call(r, api.AgentsRefresh, api.None{})
	s := newScreen(b, r)
	s.margin = "1255" // Further right, a long thread has its scroll bar.
	pixels := s.pixels()
	fmt.Printf("\n| %-52s | %22s |\n|---|--:|\n", "In the window, drawn by software", "Until it is still, ms")
	row := func(name, text string, work func()) {
		fmt.Printf("| %-52s | %22d |\n", name, untilStill(pixels, work).Milliseconds())
		s.awaitPage(text)
	}
	choose := func(name, entry, text string) {
		untilStill(pixels, func() { s.do("key", "ctrl+k"); s.do("type", entry) })
		row(name, text, func() { s.do("key", "Return") })
	}
	turn := func(title, text string, steps ...model.Step) {
		th := r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "native", Mode: thread.ModeFull})
		rig.Call(r, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: &title})
		th.Complete("Hello.")
		untilStill(pixels, func() { s.do("key", "ctrl+k"); s.do("type", title) })
		s.do("key", "Return")
		s.awaitPage("Hello.")
		row(title, text, func() { th.Complete(r.Model.Script(steps...)) })
	}

	row("Launch", "Start a thread in", func() { s.launch(built(), r.Project); s.awaitTitle("Reins") })
	choose("Open the tool history", "Tool history", "echo")
	choose("Open a thread of 500 items", "short", "Request 50 of short.")
	choose("Open a thread of 50,000 items", "long", "Request 5000 of long.")
	choose("Open the settings", "Settings", "Theme")

	source := r.ReadFile(build.Default.GOROOT, "src", "net", "http", "server.go")
	var reply strings.Builder
	for lines := range slices.Chunk(slices.Collect(strings.Lines(strings.Repeat(source, 1+(1<<20)/len(source)))), 20) {
		fmt.Fprintf(&reply, "This **part** is worth a look.\n\n````go\n%s````\n\n", strings.Join(lines, ""))
	}
	turn("A reply of 1 MB streams", "The last words.", model.Step{Say: reply.String() + "The last words.", Chunk: 512})
	r.WriteFiles(r.Home, map[string]string{"output": strings.Repeat(source, (100<<20)/len(source))})
	turn("A call prints 100 MB", "Printed.", model.Step{Shell: "cat ~/output"}, model.Step{Say: "Printed."})
	b.ReportMetric(0, "ns/op")
}

// pixels is the screen's memory, which changes as it is drawn.
func (s *screen) pixels() []byte {
	file, err := os.Open(filepath.Join(s.Root, "Xvfb_screen0"))
	s.Must(err)
	defer file.Close()
	info, err := file.Stat()
	s.Must(err)
	pixels, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	s.Must(err)
	return pixels
}

// untilStill returns the time from the start of the work to the last drawing that a still second follows.
func untilStill(pixels []byte, work func()) time.Duration {
	// A blinking caret changes fewer blocks than a line of text does.
	const block, caret = 64, 60
	seen, began := slices.Clone(pixels), time.Now()
	work()
	drawn := time.Now()
	for ; time.Since(drawn) < time.Second; time.Sleep(10 * time.Millisecond) {
		changed := 0
		for at := 0; at+block <= len(seen); at += block {
			if !bytes.Equal(seen[at:at+block], pixels[at:at+block]) {
				changed += copy(seen[at:at+block], pixels[at:]) / block
			}
		}
		if changed > caret {
			drawn = time.Now()
		}
	}
	return drawn.Sub(began)
}
