package providers

import (
	"context"
	"sync"
	"time"
)

const (
	// A vendor's list lasts. A server of the user's own changes often, and a failure may pass.
	vendorListLasts = time.Hour
	otherListLasts  = 5 * time.Second
	listWithin      = 10 * time.Second
)

// listing is one request for an endpoint's models.
type listing struct {
	*pending[[]facts]
	began time.Time
	// first means that the endpoint has not been asked before.
	first bool
	// expires is set before the request finishes.
	expires time.Time
	// earlier is the last list that did come, which stands in meanwhile and after a failure.
	earlier []facts
}

// models never waits.
func (l *listing) models() []facts {
	if l.finished() && l.err == nil {
		return l.value
	}
	return l.earlier
}

type listKey struct{ kind, address, fingerprint string }

// lists caches what endpoints serve.
type lists struct {
	mu     sync.Mutex
	latest map[listKey]*listing
}

// list returns the latest listing of a source, and starts another if that is old or a fresh one is wanted.
func (r *Registry) list(s source, fresh bool) *listing {
	r.lists.mu.Lock()
	defer r.lists.mu.Unlock()
	key := listKey{s.Kind, s.address.String(), s.fingerprint()}
	next := &listing{pending: newPending[[]facts](), began: time.Now(), first: r.lists.latest[key] == nil}
	if last := r.lists.latest[key]; last != nil {
		if !last.finished() || !fresh && time.Now().Before(last.expires) {
			return last
		}
		next.earlier = last.models()
	}
	if r.lists.latest == nil {
		r.lists.latest = map[listKey]*listing{}
	}
	r.lists.latest[key] = next
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), listWithin)
		defer cancel()
		var models []facts
		endpoint, err := r.endpoint(context.Background(), s)
		if err == nil {
			models, err = server{s, endpoint}.models(ctx)
		}
		if next.expires = time.Now().Add(otherListLasts); err == nil && s.kind.KeyEnv != "" {
			next.expires = time.Now().Add(vendorListLasts)
		}
		next.finish(models, err)
	}()
	return next
}
