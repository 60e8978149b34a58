package logs

import (
	"crypto/rand"
	"errors"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/config"
)

func TestNoSecretReachesTheLogByAnEntryOrACrash(t *testing.T) {
	home := config.Home(t.TempDir())
	t.Setenv("SOME_API_KEY", "plain-words-in-a-variable")
	Hide(func() []string { return []string{"plain-words-in-the-keyring"} })
	Begin(home, true)
	defer log.SetOutput(os.Stderr)
	secrets := map[string]string{
		rand.Text(): "GET /downloads/%", rand.Text(): "two lines\n%", rand.Text(): "device_%",
		"plain-words-in-a-variable": "refused %", "plain-words-in-the-keyring": "refused %",
		"sk-ant-" + strings.Repeat("made-up", 4):        "Incorrect key: %",
		"hunter2hunter":                                 `Post "https://me:%@127.0.0.1/v1": refused`,
		"opensesame":                                    `Get "http://127.0.0.1/mcp?sig=%": refused`,
		"ghp_" + "x7Kq2mVb9RtL4nWc8YdF3hJs6PzA1eGu5oXi": "git push: % is bad",
	}
	crash := "panic: "
	for secret, around := range secrets {
		said := strings.Replace(around, "%", secret, 1)
		slog.Warn("an entry", "error", errors.New(said))
		crash += said + "\n"
	}
	if err := errors.Join(os.WriteFile(home.CrashLog(), []byte(crash), 0o600), KeepCrash(home)); err != nil {
		t.Fatal(err)
	}
	kept, _ := os.ReadFile(home.Log())
	left, _ := os.ReadFile(home.CrashLog())
	if strings.Count(string(kept), "an entry") != len(secrets) || !strings.Contains(string(kept), "panic: ") || len(left) > 0 {
		t.Errorf("the log is\n%s\nand of the crash %q is left", kept, left)
	}
	for secret := range secrets {
		if strings.Contains(string(kept), secret) {
			t.Errorf("%s is in the log:\n%s", secret, kept)
		}
	}
}

func TestAFullLogIsSetAsideAndAHugeEntryIsCut(t *testing.T) {
	home := config.Home(t.TempDir())
	if err := os.WriteFile(home.Log(), make([]byte, largestFile<<20-10), 0o600); err != nil {
		t.Fatal(err)
	}
	Begin(home, true)
	defer log.SetOutput(os.Stderr)
	slog.Warn("a huge entry", "error", strings.Repeat("- ", longestEntry))
	kept, _ := os.ReadFile(home.Log())
	files, _ := filepath.Glob(filepath.Join(string(home), "server*.log"))
	if !strings.Contains(string(kept), "a huge entry") || len(kept) > longestEntry+100 || len(files) != 2 {
		t.Errorf("the log has %d bytes, among %v", len(kept), files)
	}
}
