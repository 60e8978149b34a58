package remote

import (
	"crypto/tls"
	"errors"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"reins/app/config"
	"reins/backends/usertext"
	"reins/thread"
)

// certificate is a pair of PEM files, read at each handshake so that a renewal needs no restart.
type certificate struct {
	certPath, keyPath string

	// mu covers all below.
	mu sync.Mutex
	// good is the last pair that could be used, and source the text of its files.
	good   *tls.Certificate
	source string
	logged string
}

// current returns the last good pair, if there has been one, and what is wrong with the files now.
func (c *certificate) current() (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.load()
	if err != nil && c.good != nil && err.Error() != c.logged {
		c.logged = err.Error()
		slog.Warn("renew the certificate", "error", err)
	}
	return c.good, err
}

func (c *certificate) load() error {
	certPEM, err := readPEM("certificate", c.certPath)
	if err != nil {
		return err
	}
	keyPEM, err := readPEM("key", c.keyPath)
	if err != nil {
		return err
	}
	pair, source := c.good, string(certPEM)+string(keyPEM)
	if pair == nil || source != c.source {
		parsed, err := tls.X509KeyPair(certPEM, keyPEM)
		if err != nil {
			return thread.Invalidf("The certificate `%s` and the key `%s` cannot be used: %s.", c.certPath, c.keyPath, strings.TrimPrefix(err.Error(), "tls: ")).
				WithRemedy("Give a PEM certificate chain and its own PEM key, with no passphrase.")
		}
		pair = &parsed
	}
	switch now, leaf := time.Now(), pair.Leaf; {
	case now.After(leaf.NotAfter):
		return thread.Invalidf("The certificate `%s` expired on %s.", c.certPath, leaf.NotAfter.Format(time.DateOnly)).WithRemedy("Renew it.")
	case now.Before(leaf.NotBefore):
		return thread.Invalidf("The certificate `%s` is not valid until %s.", c.certPath, leaf.NotBefore.Format(time.RFC3339)).WithRemedy("Check this machine's clock.")
	}
	c.good, c.source = pair, source
	return nil
}

func readPEM(what, typed string) ([]byte, error) {
	path, err := config.ExpandPath(typed)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, thread.Invalidf("The TLS %s `%s` cannot be read: %v.", what, path, errors.Unwrap(err)).
			WithRemedy("Check the path, and that your user may read the file.")
	}
	return []byte(usertext.Plain(data)), nil
}
