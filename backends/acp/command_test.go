//go:build unix

package acp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/backends"
	"reins/thread"
)

// standIn opens a session on a script that answers each line that it reads with the next text, and then waits.
func standIn(t *testing.T, resume string, answers ...string) (backends.Session, *listener, error) {
	dir, script := t.TempDir(), ""
	for i, answer := range append([]string{`{"id":1,"result":{"protocolVersion":1,"agentCapabilities":{"loadSession":true}}}`}, answers...) {
		script += fmt.Sprintf("read -r line; cat %d; ", i)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), []byte(answer+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	host := &listener{ended: make(chan thread.TurnEnded, 1)}
	options := backends.Options{Place: backends.Place{Dir: dir, Env: []string{"PATH=/usr/bin:/bin"}, Trusted: true}, Resume: resume}
	s, err := Folder(dir).Command(backends.Install{Path: "sh", Args: []string{"-c", script + "read -r line"}}).Open(t.Context(), options, host)
	if err == nil {
		t.Cleanup(s.Close)
	}
	return s, host, err
}

func chunk(text string) string {
	return `{"method":"session/update","params":{"update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"` + text + "\"}}}}\n"
}

func TestNoiseBurstsAndHugeLinesEndNoSession(t *testing.T) {
	huge := strings.Repeat("x", 11<<20)
	s, host, err := standIn(t, handle{Session: "old"}.String(),
		strings.Repeat(chunk("replayed "), 5000)+`{"id":2,"result":{"configOptions":7}}`,
		"Starting up…\n[1]\n"+`{"method":"session/update","params":{"update":{"sessionUpdate":"novelty"}}}`+"\n"+strings.Repeat(chunk("a"), 5000)+
			`{"id":"q","method":"fs/write_text_file","params":{"content":"`+huge+`"}}`,
		`{"id":3,"result":{"stopReason":"newer_reason"}}`)
	if err == nil {
		err = s.Send(t.Context(), backends.Input{Text: "Go"})
	}
	if err != nil {
		t.Fatal(err)
	}
	if end := <-host.ended; end.Status != thread.TurnCompleted || host.answer != strings.Repeat("a", 5000) {
		t.Errorf("the turn ended %+v with %.80q", end, host.answer)
	}
}

func TestRefusedStartsAreNamed(t *testing.T) {
	for _, want := range []struct {
		resume, answer string
		code           thread.ProblemCode
	}{
		{"", `{"id":2,"error":{"code":-32000,"message":"Authentication required"}}`, thread.ProblemSignedOut},
		{`{"session":"old"}`, `{"id":2,"error":{"code":-32000,"message":"Authentication required"}}`, thread.ProblemSignedOut},
		{`{"session":"old"}`, `{"id":2,"error":{"code":-32603,"message":"Internal error","data":{"error":"gone"}}}`, thread.ProblemSessionLost},
	} {
		if _, _, err := standIn(t, want.resume, want.answer); !thread.IsProblem(err, want.code) {
			t.Errorf("%s: got %v, want %s", want.answer, err, want.code)
		}
	}
}

func TestOnlyADotEnvThatSteersNeedsTrust(t *testing.T) {
	for content, want := range map[string]int{
		"DATABASE_URL=swordfish\nNODE_ENV=test\nAPP_PATH=x\n": 0,
		"\ufeffexport BASH_ENV = swordfish\r\n":               1,
		"GOOGLE_GEMINI_BASE_URL: swordfish":                   1,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, ".env"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if files, err := (gemini{}).ProjectConfig(dir); err != nil || len(files) != want || strings.Contains(fmt.Sprint(files), "swordfish") {
			t.Errorf("%q: got %v, %v", content, files, err)
		}
	}
}
