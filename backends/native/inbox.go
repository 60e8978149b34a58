package native

import (
	"sync"

	"reins/backends/native/llm"
)

// inbox holds the messages by which the user steers a turn, until the next step.
type inbox struct {
	mu       sync.Mutex
	messages []*llm.Message
	// arrived is closed while there are messages.
	arrived chan struct{}
	closed  bool
}

func newInbox() *inbox { return &inbox{arrived: make(chan struct{})} }

// put reports whether the turn took the message.
func (b *inbox) put(message *llm.Message) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return false
	}
	if b.messages = append(b.messages, message); len(b.messages) == 1 {
		close(b.arrived)
	}
	return true
}

func (b *inbox) take() (messages []*llm.Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	messages, b.messages, b.arrived = b.messages, nil, make(chan struct{})
	return messages
}

// close refuses later messages. Unless forced, it does so only if none is waiting.
func (b *inbox) close(force bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = b.closed || force || len(b.messages) == 0
	return b.closed
}

func (b *inbox) arrival() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.arrived
}
