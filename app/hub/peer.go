package hub

import (
	"slices"
	"sync"
	"sync/atomic"

	"reins/app/api"
)

// mostBehind is how many bytes of changes may wait for one client.
const mostBehind = 4 << 20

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
}

type message struct {
	data []byte
	// replaceable means that a new snapshot makes up for its loss.
	replaceable bool
}

// Subscribe sends a topic's snapshot and then its changes. The caller holds back the topic's publisher meanwhile.
func (p *Peer) Subscribe(topic string, snapshot api.Frame) {
	data := encode(snapshot)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.topics[topic] = true
	p.addLocked(message{data: data})
}

// Unsubscribe ends a subscription.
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
		frames = append(frames, waiting.data)
	}
	p.waiting, p.behind = nil, 0
	for topic, current := range p.topics {
		if !current {
			stale = append(stale, topic)
		}
	}
	return frames, stale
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

func (p *Peer) push(topic string, data []byte) {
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
		p.behind += len(data)
		p.addLocked(message{data, true})
	}
}

func (p *Peer) addLocked(m message) {
	p.waiting = append(p.waiting, m)
	select {
	case p.ready <- struct{}{}:
	default:
	}
}
