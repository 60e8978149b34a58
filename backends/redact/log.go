package redact

import (
	"strings"

	"reins/thread"
)

var (
	// ownToken is the shape of crypto/rand.Text, of which Reins makes every token, ticket and pairing secret.
	ownToken = thread.Pattern(`[A-Z2-7]{26,}`)
	// query is where some services take their key.
	query      = thread.Pattern(`(://[^\s?"']+\?)[^\s"'\\]+`)
	secretName = thread.Pattern(`(?i)KEY|TOKEN|SECRET|PASSW|CREDENTIAL|HEADERS`)
)

// Log is for diagnostics that are kept, such as a log or a child's stderr. No model works on those, so it hides more than Redact, and for good.
func Log(text string, known ...string) string {
	text = query().ReplaceAllString(text, "${1}"+erased)
	return ownToken().ReplaceAllLiteralString(thread.HideKeys(Erase(New(known...).Redact(text))), erased)
}

// SecretsIn returns the values of the variables whose names suggest a secret, but not the paths of files that hold one.
func SecretsIn(env []string) (secrets []string) {
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); secretName().MatchString(name) && !strings.HasPrefix(value, "/") {
			secrets = append(secrets, value)
		}
	}
	return secrets
}
