package redact

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"reins/thread"
)

const (
	markPattern = `redacted:[a-z0-9-]+:[0-9a-f]{10}`
	erased      = "[secret]"
)

var (
	wholeMark = thread.Pattern(`\[` + markPattern + `\]`)
	// bareMark also finds a mark whose brackets were dropped or escaped.
	bareMark = thread.Pattern(markPattern)

	// markKey dies with the process, so a mark cannot be used to check a guess at its secret.
	markKey = sync.OnceValue(rand.Text)
	// marksBySecret and secretsByMark hold every mark of this process.
	marksBySecret, secretsByMark sync.Map
)

// markFor names the kind as which the secret was first found.
func markFor(secret, kind string) string {
	hash := hmac.New(sha256.New, []byte(markKey()))
	hash.Write([]byte(secret))
	secret = strings.Clone(secret) // It would keep the whole text alive.
	stored, _ := marksBySecret.LoadOrStore(secret, fmt.Sprintf("[redacted:%s:%x]", kind, hash.Sum(nil)[:5]))
	secretsByMark.Store(stored, secret)
	mark, _ := stored.(string)
	return mark
}

// Blank overwrites each mark with as many zero bytes. What a search then finds is in the text before redaction too.
func Blank(text string) string {
	return wholeMark().ReplaceAllStringFunc(text, func(mark string) string { return strings.Repeat("\x00", len(mark)) })
}

// Erase puts a word in place of each mark, for a text that outlives the process.
func Erase(text string) string { return wholeMark().ReplaceAllLiteralString(text, erased) }

func secretOf(mark string) (secret string, made bool) {
	stored, _ := secretsByMark.Load(mark)
	secret, made = stored.(string)
	return secret, made
}
