// Package hub hands changes to the clients that subscribe to them. Publishing never waits for a client:
// one that falls behind loses the changes and is sent new snapshots instead.
package hub

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"reins/app/api"
	"reins/thread"
)

// AppTopic is the topic of the app's subscription. Any other topic is a thread's id.
const AppTopic = ""

// Hub is safe for concurrent use. The zero value is ready.
type Hub struct {
	mu    sync.RWMutex
	peers []*Peer
	// appOrder keeps a snapshot of the app and the changes around it in order.
	appOrder sync.Mutex
	focuses  atomic.Int64
	callsDue atomic.Bool
}

// Join adds a client. It must Leave.
func (h *Hub) Join() *Peer {
	peer := &Peer{topics: map[string]bool{}, ready: make(chan struct{}, 1)}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.peers = append(h.peers, peer)
	return peer
}

func (h *Hub) Leave(peer *Peer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.peers = slices.DeleteFunc(h.peers, func(other *Peer) bool { return other == peer })
}

// PublishThread sends a change to a thread's subscribers, and to the app's if the sidebar shows it.
// The caller must not alter the change's item afterwards.
func (h *Hub) PublishThread(id string, change thread.Change) {
	h.publish(id, api.Frame{To: id, Change: &change})
	switch {
	case change.Thread != nil:
		h.PublishApp(api.AppChange{Thread: change.Thread})
	case change.Deleted:
		h.PublishApp(api.AppChange{ThreadDeleted: id})
	case change.Snapshot != nil && change.Snapshot.Cut:
		h.PublishApp(api.AppChange{Cut: true})
	case change.Drop != 0, change.Item != nil && change.Item.Call != nil:
		h.callsChanged()
	}
}

// callsChanged tells the app's subscribers once for a burst of calls.
func (h *Hub) callsChanged() {
	if h.callsDue.CompareAndSwap(false, true) {
		time.AfterFunc(300*time.Millisecond, func() {
			h.callsDue.Store(false)
			h.PublishApp(api.AppChange{Calls: true})
		})
	}
}

// PublishApp sends a change to the app's subscribers.
func (h *Hub) PublishApp(change api.AppChange) {
	h.appOrder.Lock()
	defer h.appOrder.Unlock()
	h.publish(AppTopic, api.Frame{App: &change})
}

func (h *Hub) publish(topic string, frame api.Frame) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	change := message{replaceable: true, item: frame.Item(), to: frame.To}
	for _, peer := range h.peers {
		if peer.follows(topic) {
			if change.data == nil {
				change.data = encode(frame)
			}
			peer.push(topic, change)
		}
	}
}

// SubscribeApp sends a client a snapshot, and from then on the app's changes.
func (h *Hub) SubscribeApp(peer *Peer, take func() (*api.AppSnapshot, error)) error {
	h.appOrder.Lock()
	defer h.appOrder.Unlock()
	snapshot, err := take()
	if err == nil {
		peer.Subscribe(AppTopic, api.Frame{App: &api.AppChange{Snapshot: snapshot}})
	}
	return err
}

// Focus notes that the user is at this client.
func (h *Hub) Focus(peer *Peer) { peer.focus.Store(h.focuses.Add(1)) }

// Alert tells one subscriber of the app: the one that the user was at last.
func (h *Hub) Alert(alert api.Alert) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	apps := slices.DeleteFunc(slices.Clone(h.peers), func(peer *Peer) bool { return !peer.wants(AppTopic) })
	if len(apps) > 0 {
		slices.MaxFunc(apps, func(a, b *Peer) int { return cmp.Compare(a.focus.Load(), b.focus.Load()) }).
			Send(api.Frame{App: &api.AppChange{Alert: &alert}})
	}
}

func encode(frame api.Frame) []byte {
	data, err := json.Marshal(frame)
	if err != nil {
		return encode(api.Frame{ID: frame.ID, Error: thread.AsProblem(err)})
	}
	return data
}
