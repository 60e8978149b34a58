package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"reins/tests/stage"
)

func TestMatchRanksNamesFirstAndRunsNothingOfTheRepositorys(t *testing.T) {
	s := stage.For(t)
	ran := filepath.Join(s.Root, "ran")
	err := stage.WriteFiles(s.Project, map[string]string{
		".gitignore": "ignored/\n", "ignored/cart.js": "", "cart/index.js": "", "src/shopcart.js": "", "src/deep/Cart é.js": "",
		".git/config": "[core]\nfsmonitor = touch " + ran + "\n",
	})
	if err != nil {
		t.Fatal(err)
	}
	var files Files
	for query, want := range map[string][]string{
		"cart":   {"src/deep/Cart é.js", "src/shopcart.js", "cart/index.js"},
		"shpcrt": {"src/shopcart.js"},
		"zzz":    {},
	} {
		if got := files.Match(t.Context(), s.Project, s.Env, query); !slices.Equal(got, want) {
			t.Errorf("%q matched %q", query, got)
		}
	}
	if _, err := os.Stat(ran); err == nil {
		t.Error("the repository's fsmonitor ran")
	}
}

func TestMatchInAFolderThatIsNoRepository(t *testing.T) {
	dir := t.TempDir()
	if err := stage.WriteFiles(dir, map[string]string{"src/a.js": "", "node_modules/a.js": "", ".cache/a.js": ""}); err != nil {
		t.Fatal(err)
	}
	if got := new(Files).Match(t.Context(), dir, nil, "a.js"); !slices.Equal(got, []string{"src/a.js"}) {
		t.Errorf("got %q", got)
	}
}
