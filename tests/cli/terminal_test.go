package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"reins/tests/model"
	"reins/tests/rig"
)

func TestRequestsAreAskedOnTheTerminal(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	marker := r.Model.Script(
		model.Step{Shell: "touch first"},
		model.Step{Shell: "touch second # \u202edetah"},
		model.Step{Question: &model.Question{Text: "Which store?", Options: []string{"SQLite", "Files"}}},
		model.Step{Say: "All done."},
	)
	command := r.Command("run", "--backend", "claude", marker)
	terminal, err := pty.Start(command)
	r.Must(err)
	defer func() { _ = terminal.Close() }()
	context.AfterFunc(r.Context(), func() { _ = command.Process.Kill() })
	var unread string
	at := func(prompt, answer string) {
		t.Helper()
		for buffer := make([]byte, 4096); !strings.Contains(unread, prompt); {
			n, err := terminal.Read(buffer)
			if unread += string(buffer[:n]); err != nil {
				t.Fatalf("want %q, got %q", prompt, unread)
			}
		}
		_, unread, _ = strings.Cut(unread, prompt)
		_, _ = terminal.WriteString(answer) // The last comes when the program may have ended.
	}
	at("Run touch first", "")
	at("say why not: ", "y\n")
	at(`touch second # \u202edetah`, "")
	at("say why not: ", "One is enough\n")
	at("Your answer", "2\n")
	at("All done.", "")
	at("Continue with: reins run --thread", "")
	r.Must(command.Wait())

	r.ReadFile(r.Project, "first")
	if _, err := os.Stat(filepath.Join(r.Project, "second")); err == nil {
		t.Error("the denied command ran")
	}
	requests := r.Model.Requests(marker)
	results := requests[len(requests)-1].Texts(model.Result)
	if !strings.Contains(results[1], "One is enough") || !strings.Contains(results[2], "Files") {
		t.Errorf("the model was told %q", results)
	}
}
