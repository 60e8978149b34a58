// Package devices keeps the browsers that are paired with the server: their links, their tokens and their revocation.
package devices

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"reins/store"
	"reins/thread"
)

const (
	// tokenPrefix tells a token that was once a device's from one that never was.
	tokenPrefix = "device-"
	longestName = 60
	pairRemedy  = "On the machine that runs Reins, open Settings → Devices or run `reins pair`, and scan the new code."
)

// ErrRevoked is what a revoked device is told.
var ErrRevoked = thread.Problemf(thread.ProblemForbidden, "This device's access was revoked.").WithRemedy(pairRemedy)

// Devices is safe for concurrent use.
type Devices struct {
	Store *store.Store
	// Changed hears that the list has.
	Changed func()

	// mu covers all below, and keeps an admission and a revocation apart.
	mu     sync.Mutex
	passes map[string]*Pass
	// links are by the hash of their secret.
	links map[string]*link
}

// Pass is a device's right to use the server.
type Pass struct {
	Device string
	// Valid ends when the device is revoked.
	Valid   context.Context
	revoke  context.CancelFunc
	sockets int
}

func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Admit returns the pass of the device that holds the token.
func (d *Devices) Admit(token string) (*Pass, error) {
	if !strings.HasPrefix(token, tokenPrefix) {
		return nil, thread.Problemf(thread.ProblemForbidden, "This device is not paired.").WithRemedy(pairRemedy)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	device, err := d.Store.DeviceWith(hashOf(token))
	if err != nil {
		return nil, err
	} else if device.ID == "" {
		return nil, ErrRevoked
	}
	if d.passes == nil {
		d.passes = map[string]*Pass{}
	}
	if d.passes[device.ID] == nil {
		pass := &Pass{Device: device.ID}
		pass.Valid, pass.revoke = context.WithCancel(context.Background())
		d.passes[device.ID] = pass
	}
	return d.passes[device.ID], nil
}

// Connect counts a device as connected until leave.
func (d *Devices) Connect(pass *Pass) (leave func()) {
	count := func(change int) {
		if err := d.Store.SeeDevice(pass.Device); err != nil {
			slog.Warn("note when a device was seen", "error", err)
		}
		d.mu.Lock()
		pass.sockets += change
		d.mu.Unlock()
		d.Changed()
	}
	count(1)
	return func() { count(-1) }
}

// Connected returns the ids of the devices that are.
func (d *Devices) Connected() (ids []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for id, pass := range d.passes {
		if pass.sockets > 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func (d *Devices) Rename(id, typed string) error {
	name, err := cleanName(typed)
	if err == nil {
		_, err = d.Store.Device(id)
	}
	if err != nil {
		return err
	}
	defer d.Changed()
	return d.Store.RenameDevice(id, name)
}

// Revoke ends a device's token and its pass.
func (d *Devices) Revoke(id string) error {
	defer d.Changed()
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, err := d.Store.Device(id); err != nil {
		return err
	}
	if err := d.Store.DeleteDevice(id); err != nil {
		return err
	}
	if pass := d.passes[id]; pass != nil {
		pass.revoke()
		delete(d.passes, id)
	}
	return nil
}

func cleanName(typed string) (string, error) {
	name := strings.Join(strings.FieldsFunc(typed, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	if name == "" || utf8.RuneCountInString(name) > longestName {
		return "", thread.Invalidf("A device's name has 1 to %d characters.", longestName).WithRemedy("Type one such as `My phone`.")
	}
	return name, nil
}
