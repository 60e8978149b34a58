// Package server is the one way to a running Reins: the page, the attachments and the WebSocket.
package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"reins/app/api"
	"reins/app/config"
	"reins/app/core"
	"reins/app/devices"
	"reins/app/remote"
	"reins/app/toolserver"
)

const (
	// ownWithin is how long a server waits for its predecessor to stop.
	ownWithin    = 15 * time.Second
	headerWithin = 10 * time.Second
)

type Options struct {
	Home config.Home
	// Flags outweigh the settings' Remote. An address on loopback with neither TLS nor a proxy is for this
	// machine's clients, who otherwise get the last port if that is free, so that open pages reconnect.
	Flags config.Remote
	// Background makes the server leave once it has had no client and no work for a while.
	Background bool
	// Succeed starts a newer program's server, after a background server has stopped for its sake.
	Succeed func(program string) error
	// Ready is told where the server listens.
	Ready func(reach api.Reach, token string)
}

type server struct {
	*core.Core
	access *access
	// address is where this machine reaches the server.
	address string
	outer   outer
	devices *devices.Devices
	methods map[string]method
	repeats repeats
	// offers holds each download that waits, by its ticket.
	offers  sync.Map
	clients *attendance
	tools   *toolserver.Server
	// background is as in Options.
	background bool
	succession *succession
	// serving ends when the server is to stop.
	serving context.Context
	stop    context.CancelFunc
}

// Run serves until ctx ends or a client asks it to stop. It fails with config.ErrServed if another server runs.
func Run(ctx context.Context, options Options) (err error) {
	home, next := options.Home, &succession{}
	defer next.handOver(options.Succeed)
	owning, cancel := context.WithTimeout(ctx, ownWithin)
	defer cancel()
	release, err := home.Own(owning)
	if err != nil {
		return err
	}
	defer release()
	token, err := home.EnsureToken()
	if err != nil {
		return err
	}
	settings, err := home.Settings()
	if err != nil {
		return err
	}
	local, forDevices := remote.Plan(options.Flags, settings.Remote)
	listener, err := listen(home, local, remote.AddressOf(forDevices))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	s := &server{access: &access{token: token}, address: "http://" + listener.Addr().String(), outer: outer{flags: options.Flags}, clients: &attendance{}}
	s.background, s.succession = options.Background, next
	stopTools, err := s.serveTools(listener.Addr())
	if err != nil {
		return err
	}
	defer stopTools()
	if s.Core, err = core.Open(home, s.tools); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	return s.serve(ctx, listener, options)
}

func (s *server) serve(ctx context.Context, listener net.Listener, options Options) error {
	s.serving, s.stop = context.WithCancel(ctx)
	defer s.stop()
	s.methods = s.allMethods()
	s.devices = &devices.Devices{Store: s.Store, Changed: func() { s.Hub.PublishApp(api.AppChange{Devices: true}) }}
	// Nobody watches a background server start, and this machine's clients need it: Settings tells of the failure.
	if err := s.openOuter(s.Settings.Remote); err != nil && !options.Background {
		return err
	}
	defer s.outer.close()
	withdraw, err := s.Home.Announce(s.serving, s.address)
	if err != nil {
		return err
	}
	options.Ready(s.reach(), s.access.token)
	if options.Background {
		s.clients.leaveWhenAlone(s.Settings.Linger(), func() bool {
			return s.working() || s.Schedules.Busy() || s.awaitsDevices()
		}, s.stop)
	}

	web := &http.Server{Handler: s.access.needLocal(s.mux(false, s.access.needToken)), ReadHeaderTimeout: headerWithin}
	var closing sync.WaitGroup
	closing.Go(func() {
		<-s.serving.Done()
		withdraw()
		_ = web.Close()
		s.outer.close()
		s.clients.dismiss()
	})
	err = web.Serve(listener)
	s.stop()
	closing.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// working reports whether a stop would cut something short.
func (s *server) working() bool {
	return s.Engine.Busy() || s.Checkpoints.Busy() || s.Dreams.Busy() || s.Terminals.Busy() || s.Races.Busy() || s.Imports.Report().Running()
}

// listen opens the listener for this machine. Without an address it takes its last port, unless devices are to have that.
func listen(home config.Home, address, forDevices string) (net.Listener, error) {
	if address == "" {
		last, _, _ := home.URL() // Any port will do if the last is not known.
		if parsed, err := url.Parse(last); err == nil && parsed.Port() != "" && !strings.HasSuffix(forDevices, ":"+parsed.Port()) {
			if listener, err := remote.Listen(":" + parsed.Port()); err == nil {
				return listener, nil
			}
		}
	}
	return remote.Listen(cmp.Or(address, ":0"))
}
