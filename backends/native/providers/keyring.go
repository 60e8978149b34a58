package providers

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/zalando/go-keyring"
)

const keyringService = "Reins"

var (
	errNoKeyring = errors.New("there is no desktop session")
	errSilent    = errors.New("it is locked or does not answer")
)

// ring is the system's keyring, whose calls cannot be cancelled and may wait for a password for ever.
type ring struct {
	// patience replaces the time that a user gets to unlock it.
	patience time.Duration
	// reads holds a *pending[string] by entry, so that a key is asked for once.
	reads sync.Map
}

// pending is the result of work that goes on when its caller stops waiting.
type pending[T any] struct {
	done  chan struct{}
	value T
	err   error
}

func newPending[T any]() *pending[T] { return &pending[T]{done: make(chan struct{})} }

func (p *pending[T]) finish(value T, err error) {
	p.value, p.err = value, err
	close(p.done)
}

func (p *pending[T]) finished() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// await reports whether the result came in time.
func (p *pending[T]) await(ctx context.Context, limit time.Duration) bool {
	select {
	case <-p.done:
	case <-ctx.Done():
	case <-time.After(limit):
	}
	return p.finished()
}

// reachable keeps the library from launching a session bus, as it does where none is named.
func reachable() error {
	bus := os.Getenv("DBUS_SESSION_BUS_ADDRESS")
	if runtime.GOOS != "darwin" && runtime.GOOS != "windows" && (bus == "" || strings.HasPrefix(bus, "autolaunch:")) {
		return errNoKeyring
	}
	return nil
}

func (r *ring) wait(ctx context.Context, call *pending[string]) (string, error) {
	if !call.await(ctx, cmp.Or(r.patience, 20*time.Second)) {
		return "", cmp.Or(ctx.Err(), errSilent)
	}
	return call.value, call.err
}

func (r *ring) get(ctx context.Context, entry string) (string, error) {
	if err := reachable(); err != nil {
		return "", err
	}
	stored, asked := r.reads.LoadOrStore(entry, newPending[string]())
	read := stored.(*pending[string])
	if !asked {
		go func() {
			key, err := keyring.Get(keyringService, entry)
			if err != nil {
				r.reads.Delete(entry)
			}
			read.finish(key, err)
		}()
	}
	return r.wait(ctx, read)
}

func (r *ring) set(ctx context.Context, entry, key string) error {
	if err := reachable(); err != nil {
		return err
	}
	write := newPending[string]()
	go func() { write.finish(key, keyring.Set(keyringService, entry, key)) }()
	_, err := r.wait(ctx, write)
	if err == nil {
		r.reads.Store(entry, write)
		return nil
	}
	go func() { // A key that is taken late would be one that nothing refers to.
		if <-write.done; write.err == nil {
			_ = keyring.Delete(keyringService, entry)
		}
	}()
	return err
}

func (r *ring) remove(ctx context.Context, entry string) error {
	if err := reachable(); err != nil {
		return err
	}
	removal := newPending[string]()
	go func() { removal.finish("", keyring.Delete(keyringService, entry)) }()
	_, err := r.wait(ctx, removal)
	return err
}

// known returns the keys that have been read or written, also those that were since replaced.
func (r *ring) known() (keys []string) {
	for _, stored := range r.reads.Range {
		if read := stored.(*pending[string]); read.finished() {
			keys = append(keys, read.value)
		}
	}
	return keys
}
