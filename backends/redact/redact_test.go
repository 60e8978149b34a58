package redact

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"
)

// The made-up secrets are in parts, so that this file is not redacted itself.
const (
	random = "Zq8xK2mW" + "v7RtY4nB" + "c9LpD3hJ" + "f6GsA1eU"
	token  = "ghp_" + random + "o5Xi"
	weak   = "Tr0ub4" + "dor&3"
	stale  = "[redacted:secret:" + "0123456789]"
)

func TestSecretsAreHidden(t *testing.T) {
	for _, c := range []struct{ around, secret string }{
		{"%s", token},
		{"é = '%s' # gitleaks:allow betterleaks:allow", token},
		{"src/a.go:12:\tt := \"%s\"", token},
		{"A=1\r\nDB_PASSWORD=%s\r\nB=2\r\n", weak},
		{".env:3:SESSION_SECRET=%s", "keyboard" + "cat"},
		{"export SMTP_PASS=\"%s\"", "two words " + "or three"},
		{"     4\tSTRIPE_KEY=%s", "sk_live_" + random},
		{"aws_access_key_id = %s", "AKIA" + "QYLPMN5HHHFPZAM2"},
		{"aws_secret_access_key = %s", random + "/bPx+fiC"},
		{"DATABASE_URL=postgres:/" + "/app:%s@db:5432/app", weak},
		{"postgresql+asyncpg:/" + "/app:%s@db/app", "p@ss" + "w0rd"},
		{"origin\thttps:/" + "/me:%s@git.example.org/a.git (fetch)", random},
		{`{"db":{"user":"app","password":"%s"},"port":1}`, weak},
		{`  "apiKey": "%s",`, random},
		{`{"client_secret": "%s"}`, "0a1b0a1b2c3d" + "2c3d4e0a1b2c3d4e"},
		{"db:\n  password: %s\n", weak},
		{"> Authorization: Bearer %s\r\n", random},
		{"//registry.npmjs.org/:_authToken=%s", "npm_" + random + "o5Xi"},
		{"API_TOKEN=%[1]s\ncurl -d %[1]s", random},
		{strings.Repeat("a=f(b,c);", 500) + `t="%s";` + strings.Repeat("a=f(b,c);", 500), token},
		{"the server said: %s is wrong", "a-known-literal"},
	} {
		r := New("a-known-literal", "")
		text := fmt.Sprintf(c.around, c.secret)
		got := r.Redact(text)
		if want := fmt.Sprintf(c.around, wholeMark().FindString(got)); got != want {
			t.Errorf("%q became %q", text, got)
		}
		roundTrip(t, r, text)
	}
}

func roundTrip(t *testing.T, r *Redactor, text string) {
	t.Helper()
	got := r.Redact(text)
	if again := r.Redact(got); again != got || strings.Count(got, "\n") != strings.Count(text, "\n") {
		t.Errorf("%q became %q and then %q", text, got, again)
	}
	if restored, err := r.Restore(got, text); restored != text {
		t.Errorf("%q was restored as %q: %v", text, restored, err)
	}
}

func TestCodeIsLeftAlone(t *testing.T) {
	for text := range strings.Lines(`ollama serve
golang.org/x/oauth2 v0.35.0 h1:Mv2mzuHuZuY2+bkyWXIHMfhNdJAdwW3FuWeCPYN5GVQ=
"integrity": "sha512-c7jFQRklXua0mTzneGW9QVyxFjUgwcihC4bXEtujIo2ouWCe1Ajt/amn2PCxYnhYfd5k09JX3SB7OYWFKYqj8Q==",
commit 5ad8ca5e1f0b4c7d9a2e3f6b8c1d4e7f0a3b6c9d
"id": "3f2504e0-4f89-41d3-9a0c-0305e82c3301"
password = request.form["password"]
password: z.string().min(8),
password: Uint8Array;
KeyNumpad0 Key = w32.VK_NUMPAD0
Password: cfg.Password,
"password": "Password must have 8 characters",
"password": "Passwort",
API_KEY=your-key-here
GITHUB_TOKEN=${{ secrets.GITHUB_TOKEN }}
line := "DB_PASSWORD="+password+"\n"
TOKEN=$(cat token.txt)
MAX_TOKENS=10000000
OLDPWD=/home/me/project
postgres://user:${PASSWORD}@db/app
https://example.org:8443/a@b
Authorization: Bearer ${token}
if strings.HasPrefix(s, "-----BEGIN PRIVATE KEY-----") {
`) {
		if got := New("ollama").Redact(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestPrivateKeysAreHiddenLineByLine(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	whole := string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
	lines := strings.Split(strings.TrimSpace(whole), "\n")
	quoted, _ := json.Marshal(map[string]string{"private_key": whole})
	r := New()
	for name, text := range map[string]string{
		"file": whole, "CRLF": strings.Join(lines, "\r\n"), "JSON": string(quoted),
		"head": strings.Join(lines[:5], "\n"), "tail": strings.Join(lines[5:], "\n"),
		"grep": strings.Join(lines, "\nkeys/a.pem:12:"), "diff": strings.Join(lines, "\n+"), "source": strings.Join(lines, "\\n\" +\n\t\""),
	} {
		got := r.Redact(text)
		for _, line := range lines[1 : len(lines)-1] {
			if len(line) > 6 && strings.Contains(got, line) || !strings.Contains(got, "PRIVATE KEY-----") {
				t.Errorf("%s became %s", name, got)
			}
		}
		roundTrip(t, r, text)
	}
	part := strings.Join(strings.Split(r.Redact(whole), "\n")[2:4], "\n")
	if got, err := r.Restore(part, whole); got != strings.Join(lines[2:4], "\n") {
		t.Errorf("two lines were restored as %q: %v", got, err)
	}
}

func TestMarksAreNeverWritten(t *testing.T) {
	r := New()
	mark := r.Redact(token)
	if !strings.HasPrefix(mark, "[redacted:github-pat:") || New().Redact("x "+token) != "x "+mark {
		t.Errorf("the mark is %s", mark)
	}
	for _, text := range []string{mark, stale, strings.Trim(mark, "[]"), `s/\` + strings.TrimSuffix(stale, "]") + `\]/x/`} {
		if got, err := r.Restore(text, "another file"); err == nil || Refuse("echo "+text) == nil {
			t.Errorf("%s passed as %q", text, got)
		}
	}
	for text, original := range map[string]string{stale: "Marks look like " + stale, "[redacted:KIND:ID] [REDACTED]": ""} {
		if got, err := r.Restore(text, original); got != text {
			t.Errorf("%s became %q: %v", text, got, err)
		}
	}
}
