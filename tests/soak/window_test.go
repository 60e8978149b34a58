//go:build linux

package soak

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

// window is a client that behaves as the page does: it reconnects, subscribes anew and repeats its unanswered calls.
type window struct {
	*link

	mu     sync.Mutex
	client *client.Client
	views  map[string]rig.View
	// sidebar is nil unless the window follows the app.
	sidebar   map[string]thread.Thread
	snapshots int
	// broken is a change that did not fit its view.
	broken error
}

func (s *sitting) openWindow() *window {
	w := &window{link: s.newLink(), views: map[string]rig.View{}}
	address := client.Address{URL: w.url, Token: s.Address.Token}
	go func() {
		for ctx := s.t.Context(); ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			if c, err := client.Dial(ctx, address); err == nil {
				w.attend(ctx, c)
			}
		}
	}()
	return w
}

func (w *window) attend(ctx context.Context, c *client.Client) {
	defer c.Close()
	w.mu.Lock()
	w.client = c
	for id := range w.views {
		go func() { _, _ = client.Call(ctx, c, api.ThreadSubscribe, api.ThreadRef{Thread: id}) }()
	}
	if w.sidebar != nil {
		go func() { _, _ = client.Call(ctx, c, api.AppSubscribe, api.None{}) }()
	}
	w.mu.Unlock()
	for frame := range c.Pushes() {
		w.apply(frame)
	}
}

func (w *window) apply(frame api.Frame) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch view, followed := w.views[frame.To]; {
	case followed:
		if frame.Change.Snapshot != nil {
			w.snapshots++
		}
		w.broken = errors.Join(w.broken, view.Apply(*frame.Change))
		w.views[frame.To] = view
	case frame.App == nil:
	case frame.App.Snapshot != nil:
		clear(w.sidebar)
		for _, row := range frame.App.Snapshot.Threads {
			w.sidebar[row.ID] = row
		}
	case frame.App.Thread != nil:
		w.sidebar[frame.App.Thread.ID] = *frame.App.Thread
	}
}

func (w *window) locked(use func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	use()
}

func (w *window) view(id string) (view rig.View) {
	w.locked(func() { view = w.views[id] })
	return view
}

// follow and followApp leave a failure to the check of the views.
func (w *window) follow(id string) {
	w.locked(func() { w.views[id] = rig.View{} })
	_, _ = call(w, rand.Text(), api.ThreadSubscribe, api.ThreadRef{Thread: id})
}

func (w *window) followApp() {
	w.locked(func() { w.sidebar = map[string]thread.Thread{} })
	_, _ = call(w, rand.Text(), api.AppSubscribe, api.None{})
}

func (w *window) forget(id string) { w.locked(func() { delete(w.views, id) }) }

// call returns the server's reply, however many connections that takes.
func call[P, R any](w *window, id string, method api.Method[P, R], params P) (result R, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience())
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
		var c *client.Client
		if w.locked(func() { c = w.client }); c == nil {
			continue
		}
		if result, err = client.CallWithID(ctx, c, id, method, params); !errors.Is(err, client.ErrGone) {
			return result, err
		}
	}
	return result, ctx.Err()
}

// must is a call from the desk that has to succeed.
func must[P, R any](s *sitting, method api.Method[P, R], params P) R {
	s.t.Helper()
	result, err := call(s.desk, rand.Text(), method, params)
	if err != nil {
		s.t.Fatalf("%s: %v", method, err)
	}
	return result
}
