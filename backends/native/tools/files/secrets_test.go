package files

import (
	"crypto/sha512"
	"encoding/pem"
	"strings"
	"testing"

	"reins/backends/native/tools/files/textfile"
)

// madeUpKey has no key in it, only the look of one.
func madeUpKey() (text string, body []string) {
	var data []byte
	for i := range 10 {
		sum := sha512.Sum512([]byte{byte(i)})
		data = append(data, sum[:]...)
	}
	text = string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: data}))
	lines := textfile.Split(text)
	return text, lines[1 : len(lines)-1]
}

func TestNoPartOfAKeyIsShown(t *testing.T) {
	key, body := madeUpKey()
	filler := strings.Repeat("filler\n", 5000)
	s := newScene(t, map[string]string{"f": filler + key + filler})
	for _, text := range []string{
		s.ok("read", args{"path": "f", "offset": 5006, "limit": 2}).Text,
		s.ok("read", args{"path": "f", "offset": 5006, "limit": 1, "column": 3}).Plain,
		s.ok("grep", args{"pattern": body[5][:4], "context": 1}).Text,
		s.fails("edit", editing("f", "-----BEGIN RSA PRIVATE KEY-----\nwrong\nlines\n", "")),
		s.fails("apply_patch", patching("*** Update File: f\n------BEGIN RSA PRIVATE KEY-----\n-wrong\n")),
	} {
		s.says(text, "private-key")
		for _, line := range body {
			if strings.Contains(text, line[5:15]) {
				t.Errorf("a part of the key is in:\n%s", text)
			}
		}
	}
}

func TestSecretsSurviveChangesAroundThem(t *testing.T) {
	key, body := madeUpKey()
	word := body[3][10:14]
	content := strings.ReplaceAll("name: "+word+"\n"+key+"end\n", "\n", "\r\n")
	s := newScene(t, map[string]string{"f": content})
	shown := s.ok("read", args{"path": "f"}).Plain
	mark := textfile.Split(shown)[2]
	s.says(mark, "redacted")

	s.ok("write", args{"path": "f", "content": shown + "more\n"})
	s.ok("edit", editing("f", "KEY-----\n"+mark, "KEY-----\n"+mark+" "))
	s.ok("apply_patch", patching("*** Update File: f\n-"+mark+" \n+"+mark+"\n"))
	s.holds("f", content+"more\r\n")
	s.gives("edit", args{"path": "f", "old_text": word, "new_text": "other", "replace_all": true}, "Edited f at line 1.")
	s.holds("f", strings.Replace(content, word, "other", 1)+"more\r\n")

	s.fails("write", args{"path": "copy", "content": shown}, "redaction mark")
	s.fails("apply_patch", patching("*** Add File: copy\n+"+mark+"\n"), "redaction mark")
	if told := s.fails("edit", editing("f", mark+"\nwrong", "x"), mark); strings.Contains(told, body[0]) {
		t.Errorf("the miss tells the secret: %s", told)
	}
	s.has(".", "f")
}
