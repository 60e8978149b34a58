package config

import (
	"context"
	"errors"
	"time"

	"github.com/gofrs/flock"
)

// Two file locks, which the system lets go when a process dies, tell how far a server is.
const (
	// ownerLock is held from before the database opens until after it closes.
	ownerLock = "owner.lock"
	// servingLock is held while the recorded URL is the owner's, so that the token never goes to a port's next user.
	servingLock = "serving.lock"
	lockRetry   = 2 * time.Millisecond
)

// ErrServed means that another server has the data folder.
var ErrServed = errors.New("a Reins server is already running on this data folder")

// Own makes this process the data folder's one server, until release. It waits for one that is starting or stopping.
func (h Home) Own(ctx context.Context) (release func(), err error) {
	lock := flock.New(h.file(ownerLock))
	for {
		if owned, err := lock.TryLock(); owned || err != nil {
			return func() { _ = lock.Close() }, err
		}
		if h.held(servingLock) {
			return nil, ErrServed
		}
		select {
		case <-ctx.Done():
			return nil, ErrServed
		case <-time.After(lockRetry):
		}
	}
}

// Announce tells clients where the owner listens, until withdraw.
func (h Home) Announce(ctx context.Context, url string) (withdraw func(), err error) {
	lock := flock.New(h.file(servingLock))
	if last, _ := h.read("server.url"); last != url { // So a server can start on a full disk.
		err = h.write("server.url", url)
	}
	if err == nil {
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	return func() { _ = lock.Close() }, err
}

// Owned reports whether a server runs, or is starting or stopping.
func (h Home) Owned() bool { return h.held(ownerLock) }

// URL returns where a server last listened, if any has, and whether it listens there now.
func (h Home) URL() (url string, serving bool, err error) {
	serving = h.held(servingLock)
	url, err = h.read("server.url")
	return url, serving, err
}

func (h Home) held(name string) bool {
	lock := flock.New(h.file(name))
	defer func() { _ = lock.Close() }()
	free, err := lock.TryRLock()
	return !free && err == nil
}
