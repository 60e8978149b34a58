package hazards

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/gorilla/websocket"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

// tab follows a thread over a link that may break. Like the app, it reconnects, subscribes anew and repeats its calls.
type tab struct {
	*scene
	ref                    api.ThreadRef
	link                   client.Address
	client                 *client.Client
	view                   rig.View
	connections, snapshots int
}

// openTab puts each frame, of either direction, to pass, which may delay it or cut the link.
func (s *scene) openTab(th *rig.Thread, pass func(frame string) bool) *tab {
	s.t.Helper()
	server := "ws" + strings.TrimPrefix(s.Address.URL, "http") + api.SocketPath
	link := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		far, response, err := (&websocket.Dialer{Subprotocols: websocket.Subprotocols(r)}).Dial(server, nil)
		if err != nil {
			return
		}
		_ = response.Body.Close()
		if near, err := (&websocket.Upgrader{Subprotocols: []string{api.Protocol}}).Upgrade(w, r, nil); err == nil {
			go carry(near, far, pass)
			carry(far, near, pass)
		}
	}))
	s.t.Cleanup(link.Close)
	t := &tab{scene: s, ref: th.Ref, link: client.Address{URL: link.URL, Token: s.Address.Token}}
	t.connect()
	s.t.Cleanup(func() { t.client.Close() })
	return t
}

func carry(from, to *websocket.Conn, pass func(string) bool) {
	defer func() { _, _ = from.Close(), to.Close() }()
	for {
		kind, frame, err := from.ReadMessage()
		if err != nil || !pass(string(frame)) || to.WriteMessage(kind, frame) != nil {
			return
		}
	}
}

func (t *tab) connect() {
	t.t.Helper()
	ctx := t.Context()
	var err error = client.ErrGone
	for errors.Is(err, client.ErrGone) {
		if t.client != nil {
			t.client.Close()
		}
		t.connections++
		t.client, err = client.Dial(ctx, t.link)
		t.Must(err)
		_, err = client.Call(ctx, t.client, api.ThreadSubscribe, t.ref)
	}
	t.Must(err)
}

func (t *tab) send(id, text string) {
	t.t.Helper()
	for {
		_, err := client.CallWithID(t.Context(), t.client, id, api.ThreadSend, api.SendParams{Thread: t.ref.Thread, Text: text})
		if !errors.Is(err, client.ErrGone) {
			t.Must(err)
			return
		}
		t.connect()
	}
}

func (t *tab) until(met func(rig.View) bool) {
	t.t.Helper()
	for ctx := t.Context(); !met(t.view); {
		select {
		case frame, open := <-t.client.Pushes():
			if !open {
				t.connect()
				continue
			}
			if frame.Change.Snapshot != nil {
				t.snapshots++
			}
			t.Must(t.view.Apply(*frame.Change))
		case <-ctx.Done():
			t.t.Fatalf("gave up waiting in the tab, which shows\n%s\nwhile a fresh load shows\n%s", t.view, t.Watch(t.ref.Thread).View)
		}
	}
}

// wantFresh waits until the tab, with its turns folded, equals a fresh load.
func (t *tab) wantFresh() {
	t.t.Helper()
	t.until(func(v rig.View) bool {
		v.Items = slices.DeleteFunc(slices.Clone(v.Items), func(item thread.Item) bool { return item.Folds })
		return rig.JSON(v) == rig.JSON(t.Watch(t.ref.Thread).View)
	})
}
