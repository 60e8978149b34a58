package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"reins/app/config"
)

func TestOfManyLaunchesOneIsTheWindow(t *testing.T) {
	home := config.Home(t.TempDir())
	if err := os.WriteFile(filepath.Join(string(home), "window.sock"), nil, 0o600); err != nil { // As after a crash.
		t.Fatal(err)
	}
	const launches = 8
	for range 2 { // The second time, the window has closed.
		handed, windows := make(chan Launch, launches), make(chan func(), launches)
		var all sync.WaitGroup
		for range launches {
			all.Go(func() {
				if release, first, err := claim(home, Launch{Route: "project=p"}, func(l Launch) { handed <- l }); err != nil {
					t.Error(err)
				} else if first {
					windows <- release
				}
			})
		}
		if all.Wait(); len(windows) != 1 || t.Failed() {
			t.Fatalf("%d windows", len(windows))
		}
		for range launches - 1 {
			if launch := <-handed; launch.Route != "project=p" {
				t.Errorf("the window got %+v", launch)
			}
		}
		(<-windows)()
	}
}

func TestAFolderTooDeepForASocketStillGetsAWindow(t *testing.T) {
	home := filepath.Join(t.TempDir(), strings.Repeat("d", 120))
	if err := os.Mkdir(home, 0o700); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if _, first, err := claim(config.Home(home), Launch{}, nil); !first || err != nil {
			t.Errorf("first: %v, %v", first, err)
		}
	}
}
