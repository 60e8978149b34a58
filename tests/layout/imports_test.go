package layout

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport lists, by the start of a path, what a package may import of ours; "$" ends a path. The first rule that matches counts.
var mayImport = []struct {
	from string
	to   []string
}{
	{"thread", nil},
	{"store", []string{"thread", "store"}},
	{"backends", []string{"thread", "backends"}},
	{"app/engine", []string{"thread", "store", "backends$", "backends/proc", "app/policy$"}},
	{"app/core", []string{"thread", "store", "backends", "app"}},
	{"app", []string{
		"thread", "store", "backends$", "backends/proc", "backends/redact", "backends/paths", "backends/images", "backends/diffs", "backends/usertext", "app", "frontend", "build$",
		// The built-in agent's files that the user edits too.
		"backends/native/shelf", "backends/native/memory", "backends/native/profiles",
	}},
}

func TestImportsRunOneWay(t *testing.T) {
	output, err := exec.Command("go", "list", "-tags", "desktop", "-f", `{{.ImportPath}} {{join .Imports " "}}`,
		"reins/thread/...", "reins/store/...", "reins/backends/...", "reins/app/...").Output()
	if err != nil || !strings.Contains(string(output), "reins/app/engine ") {
		t.Fatalf("go list: %v\n%s", err, output)
	}
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		var allowed []string
		for _, rule := range slices.Backward(mayImport) {
			if strings.HasPrefix(paths[0], "reins/"+rule.from) {
				allowed = rule.to
			}
		}
		for _, imported := range paths[1:] {
			path, ours := strings.CutPrefix(imported, "reins/")
			if ours && !slices.ContainsFunc(allowed, func(start string) bool { return strings.HasPrefix(path+"$", start) }) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
