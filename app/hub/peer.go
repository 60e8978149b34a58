package hub

import (
	"slices"
	"sync"
	"sync/atomic"

	"reins/app/api"
	"reins/thread"
)

const (
	// mostBehind is how many bytes of changes may wait for one client.
	mostBehind = 4 << 20
	// longText is the length from which a text is not sent twice running.
	longText = 1 << 10
)

// Peer is one client's subscriptions and the frames that wait for it. It is safe for concurrent use.
type Peer struct {
	ready chan struct{}
	focus atomic.Int64

	// mu covers all below.
	mu sync.Mutex
	// topics is true for each that is current, and false for each that needs a new snapshot.
	topics  map[string]bool
	waiting []message
	behind  int
	// lastText is that of the last item taken.
	lastText string
}

type message struct {
	data []byte
	// replaceable means that a new snapshot makes up for its loss.
	replaceable bool
	// item is set if data is a change that adds or replaces one, and to is then its thread.
	item *thread.Item
	to   string
}

// Subscribe sends a topic's snapshot and then its changes. The caller holds back the topic's publisher meanwhile.
func (p *Peer) Subscribe(topic string, snapshot api.Frame) {
	data := encode(snapshot)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.topics[topic] = true
	p.addLocked(message{data: data})
}

func (p *Peer) Unsubscribe(topic string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.topics, topic)
}

// Send queues a frame that is never dropped.
func (p *Peer) Send(frame api.Frame) {
	data := encode(frame)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addLocked(message{data: data})
}

// Ready receives when there may be something to Take.
func (p *Peer) Ready() <-chan struct{} { return p.ready }

// Take returns the frames that wait, and the topics that must be subscribed to anew once those are written.
func (p *Peer) Take() (frames [][]byte, stale []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, waiting := range p.waiting {
		frames = append(frames, p.shortenLocked(waiting))
	}
	p.waiting, p.behind = nil, 0
	for topic, current := range p.topics {
		if !current {
			stale = append(stale, topic)
		}
	}
	return frames, stale
}

// shortenLocked leaves out a text that the client has just had. A reply is put several times as its turn ends.
func (p *Peer) shortenLocked(m message) []byte {
	if m.item == nil {
		return m.data
	}
	item := *m.item
	if len(item.Text) < longText || item.Text != p.lastText {
		p.lastText = item.Text
		return m.data
	}
	item.Text = ""
	return encode(api.Frame{To: m.to, Change: &thread.Change{Item: &item}, SameText: true})
}

func (p *Peer) follows(topic string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.topics[topic]
}

func (p *Peer) wants(topic string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, subscribed := p.topics[topic]
	return subscribed
}

func (p *Peer) push(topic string, m message) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case !p.topics[topic]:
	case p.behind > mostBehind:
		p.waiting, p.behind = slices.DeleteFunc(p.waiting, func(m message) bool { return m.replaceable }), 0
		for topic := range p.topics {
			p.topics[topic] = false
		}
	default:
		p.behind += len(m.data)
		p.addLocked(m)
	}
}

func (p *Peer) addLocked(m message) {
	p.waiting = append(p.waiting, m)
	select {
	case p.ready <- struct{}{}:
	default:
	}
}
