package server

import (
	"net"
	"net/http"

	"reins/app/toolserver"
)

const loopback = "127.0.0.1"

// serveTools makes the server of Reins' own tools, which other machines must not reach. It shares
// the listener if that is on loopback's usual address, and else gets one of its own, which stop closes.
func (s *server) serveTools(shared net.Addr) (stop func(), err error) {
	if shared.(*net.TCPAddr).IP.String() == loopback {
		s.tools = toolserver.New(shared.String(), s.access.token)
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return nil, err
	}
	s.tools = toolserver.New(listener.Addr().String(), s.access.token)
	web := &http.Server{Handler: s.tools, ReadHeaderTimeout: headerWithin}
	go func() { _ = web.Serve(listener) }() // It ends only when it is closed.
	return func() { _ = web.Close() }, nil
}
