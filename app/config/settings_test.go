package config

import (
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"reins/app/api"
)

func homeWith(t *testing.T, settings string) Home {
	home := Home(t.TempDir())
	if err := os.WriteFile(home.SettingsPath(), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestSettingsReadAsEditorsSaveThem(t *testing.T) {
	const clean = "{\n  \"idleSeconds\": 5,\n  \"agents\": [{\"name\": \"work\", \"label\": \"Büro\"}]\n}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), utf16} {
		settings, err := homeWith(t, text).Settings()
		if err != nil || settings.IdleAfter() != 5*time.Second || settings.Agents[0].Label != "Büro" || settings.Linger() != time.Minute {
			t.Errorf("%q gave %+v, %v", text, settings, err)
		}
	}
}

func TestBadSettingsNameTheCauseAndAreNotOverwritten(t *testing.T) {
	for text, cause := range map[string]string{
		"{\n\"idleSeconds\": 5,\n}":                                      "line 3",
		"{\r\n\r\n\"idleSecond\": 5}":                                    `line 3: json: unknown field "idleSecond"`,
		"{\n\"agents\": [{\"name\": \"work\", \"label\": \"B\xfcro\"}]}": "line 2 is not UTF-8",
		`{"stallSeconds": -1}`:                                           "negative",
	} {
		home := homeWith(t, text)
		err := home.Update(func(s *Settings) { s.Agents = []api.AgentConfig{{Name: "work"}} })
		if kept, _ := os.ReadFile(home.SettingsPath()); err == nil || !strings.Contains(err.Error(), cause) || string(kept) != text {
			t.Errorf("%q gave %v and became %q", text, err, kept)
		}
	}
}

func TestPathsAsUsersPasteThem(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	for typed, want := range map[string]string{"~": "/home/me", "~/a b/\n": "/home/me/a b", `"/a/../b"`: "/b", "~other": "", "relative": "", "": ""} {
		if got, err := ExpandPath(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}
