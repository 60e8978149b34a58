//go:build linux

package soak

import (
	"net"
	"sync"
	"sync/atomic"
)

// link carries connections to the server, and can cut or stall them.
type link struct {
	url string
	// flowing is locked while nothing is read from the server.
	flowing sync.RWMutex
	// fuse, if positive, is how many more bytes pass before the connection that carries them is cut.
	fuse atomic.Int64
}

func (s *sitting) newLink() *link {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.Must(err)
	s.t.Cleanup(func() { _ = listener.Close() })
	l := &link{url: "http://" + listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", listen)
			if err != nil {
				_ = near.Close()
				continue
			}
			_ = far.(*net.TCPConn).SetReadBuffer(256 << 10) // Left to grow, it would hide a stall.
			go l.carry(near, far, l.flowing.RLocker())
			go l.carry(far, near, new(sync.Mutex))
		}
	}()
	return l
}

func (l *link) carry(to, from net.Conn, flowing sync.Locker) {
	defer func() { _, _ = to.Close(), from.Close() }()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if left := l.fuse.Add(-int64(n)); left <= 0 && left+int64(n) > 0 {
			n, err = n+int(left)-1, net.ErrClosed
		}
		flowing.Lock()
		_, unwritten := to.Write(buffer[:n])
		flowing.Unlock()
		if err != nil || unwritten != nil {
			return
		}
	}
}
