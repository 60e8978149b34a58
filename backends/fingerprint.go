package backends

import (
	"crypto/sha256"
	"fmt"
)

// Fingerprint tells keys apart in an account without giving them away. It is empty for no key.
func Fingerprint(key string) string {
	if key == "" {
		return ""
	}
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(key)))
}
