package providers

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"sync"

	"github.com/natefinch/atomic"

	"reins/thread"
)

// savedKey is an entry of the keys file.
type savedKey struct {
	// Origin is the one server that the key may go to.
	Origin      string `json:"origin"`
	Fingerprint string `json:"fingerprint"`
	// Keyring names the keyring's entry. It is new at every save, so no two data folders share one.
	// Without it the key is here.
	Keyring string `json:"keyring,omitempty"`
	Key     string `json:"key,omitempty"`
}

// vault keeps keys by provider. The keyring is asked only for a key that the file says is in it.
type vault struct {
	path string
	ring ring

	mu sync.Mutex
	// entries is nil until the file has been read.
	entries map[string]savedKey
}

func (v *vault) load() error {
	if v.entries != nil {
		return nil
	}
	entries := map[string]savedKey{}
	data, err := os.ReadFile(v.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(data) > 0 && (json.Unmarshal(data, &entries) != nil || entries == nil) { // The decoder's words may quote a key.
		return thread.Invalidf("`%s` is damaged.", v.path).WithRemedy("Delete it, and enter the keys again.")
	}
	v.entries = entries
	return nil
}

// entry returns nil where no key is saved.
func (v *vault) entry(provider string) (*savedKey, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	err := v.load()
	if saved, found := v.entries[provider]; found {
		return &saved, nil
	}
	return nil, err
}

// held returns the keys that are known without asking the keyring.
func (v *vault) held() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	_ = v.load() // Then no provider can be called, and each says why.
	keys := v.ring.known()
	for _, saved := range v.entries {
		keys = append(keys, saved.Key)
	}
	return keys
}

func (v *vault) reveal(ctx context.Context, provider string, saved savedKey) (string, error) {
	if saved.Keyring == "" {
		return saved.Key, nil
	}
	key, err := v.ring.get(ctx, saved.Keyring)
	if err != nil && ctx.Err() == nil {
		err = thread.Problemf(thread.ProblemSignedOut, "The keyring did not give the key of `%s`: %v.", provider, err).
			WithRemedy("Unlock the keyring and try again, or enter the key again in Settings, under Models.")
	}
	return key, err
}

// save prefers the keyring. One that waits for its password is not passed over.
func (v *vault) save(ctx context.Context, provider string, saved savedKey) error {
	entry := provider + " " + rand.Text()
	if err := v.ring.set(ctx, entry, saved.Key); errors.Is(err, errSilent) || ctx.Err() != nil {
		return thread.Problemf(thread.ProblemHung, "The keyring is locked or does not answer, so nothing was saved.").WithRemedy("Unlock it and save again, or name a variable that holds the key.")
	} else if err != nil {
		slog.Info("no keyring takes the key; it is kept in a file", "provider", provider, "error", err)
	} else {
		saved.Keyring, saved.Key = entry, ""
	}
	return v.replace(ctx, provider, &saved)
}

// replace changes a provider's entry, or with nil removes it, and takes its old key out of the keyring.
func (v *vault) replace(ctx context.Context, provider string, saved *savedKey) error {
	old, err := v.write(provider, saved)
	if err == nil && old.Keyring != "" {
		if err := v.ring.remove(ctx, old.Keyring); err != nil {
			slog.Warn("an unused key stays in the keyring", "entry", old.Keyring, "error", err)
		}
	}
	return err
}

func (v *vault) write(provider string, saved *savedKey) (old savedKey, err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if err := v.load(); err != nil {
		return old, err
	}
	entries := maps.Clone(v.entries)
	old = entries[provider]
	if delete(entries, provider); saved != nil {
		entries[provider] = *saved
	}
	if maps.Equal(entries, v.entries) {
		return old, nil
	}
	data, _ := json.MarshalIndent(entries, "", "  ") // Strings always encode.
	_ = os.Chmod(v.path, 0o600)                      // A file that is there passes its mode on; a new one gets this.
	if err = atomic.WriteFile(v.path, bytes.NewReader(data)); err == nil {
		v.entries = entries
	}
	return old, err
}
