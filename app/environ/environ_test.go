package environ

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/backends/proc"
)

// withProfile leaves the test a bare environment whose login shell runs that profile.
func withProfile(t *testing.T, profile string) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, ".profile"), []byte(profile), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name != "" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", home)
	t.Setenv("SHELL", "/bin/bash")
	t.Setenv("PATH", "/started/with:/bin")
}

func TestANoisyProfileGivesItsEnvironment(t *testing.T) {
	withProfile(t, "echo PATH=noise; export PATH=/version/manager:/bin LINES_OF='a\nb=c'; trap 'echo bye' EXIT")
	env := New("/data").For("thread", nil)
	if proc.Getenv(env, "PATH") != "/started/with:/version/manager:/bin" || proc.Getenv(env, "LINES_OF") != "a\nb=c" {
		t.Errorf("got %q", env)
	}
}

func TestAProfileThatFailsOrHangsLeavesOurOwn(t *testing.T) {
	for _, profile := range []string{"exit 1", "/bin/sleep 600"} {
		withProfile(t, profile)
		if path := proc.Getenv(New("/data").User(), "PATH"); path != "/started/with:/bin" {
			t.Errorf("%q gave the PATH %q", profile, path)
		}
	}
}

func TestABareEnvironmentHasNoKeys(t *testing.T) {
	got := Bare([]string{"HOME=/h", "ANTHROPIC_API_KEY=k", "HOMEBREW_TOKEN=t", "LC_ALL=C"})
	if !slices.Equal(got, []string{"HOME=/h", "LC_ALL=C"}) {
		t.Errorf("got %q", got)
	}
}
