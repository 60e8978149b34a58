package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/tidwall/gjson"

	"reins/app/api"
	"reins/app/config"
	"reins/app/devices"
	"reins/app/hub"
	"reins/thread"
)

// farewellWithin bounds the last writes of a server that is stopping.
const farewellWithin = time.Second

var upgrader = websocket.Upgrader{
	Subprotocols: []string{api.Protocol},
	CheckOrigin:  func(*http.Request) bool { return true }, // Each listener has.
}

// connection is one client's socket.
type connection struct {
	*server
	socket *websocket.Conn
	peer   *hub.Peer
	// open ends with the connection.
	open context.Context
	// guest is set if an agent started the client.
	guest *guest
	// device is set if the client is a paired device.
	device *devices.Pass
	// tasks are the writer and the slow calls.
	tasks sync.WaitGroup
}

func (s *server) serveSocket(w http.ResponseWriter, r *http.Request) {
	socket, err := upgrader.Upgrade(w, r, http.Header{api.VersionHeader: {config.Version}, api.StaysHeader: w.Header()[api.StaysHeader]})
	if err != nil {
		return // Upgrade has replied.
	}
	c := &connection{server: s, socket: socket, peer: s.Hub.Join()}
	if caller := r.Header.Get(api.ThreadHeader); caller != "" {
		c.guest = &guest{store: s.Store, caller: caller}
	}
	if c.device, _ = r.Context().Value(passKey{}).(*devices.Pass); c.device != nil {
		defer s.devices.Connect(c.device)()
	}
	open, cancel := context.WithCancel(s.serving)
	c.open = open
	c.tasks.Go(func() { c.write(open) })
	defer c.tasks.Wait()
	defer s.Hub.Leave(c.peer)
	defer cancel()
	for {
		_, message, err := socket.NextReader() // It skips what is left of the one before.
		if err != nil {
			return
		}
		data, err := io.ReadAll(io.LimitReader(message, thread.LargestCall+1))
		if err != nil {
			return
		}
		// A client whose socket was closed on it would only send the call again.
		if len(data) > thread.LargestCall {
			c.peer.Send(api.Frame{ID: gjson.GetBytes(data, "id").Str, Error: thread.Invalidf("That is more than the %s that Reins takes at once.", thread.Size(thread.LargestCall)).
				WithRemedy("Put the text in a file and name its path.")})
			continue
		}
		var call api.Call
		if err := json.Unmarshal(data, &call); err != nil || call.ID == "" {
			c.peer.Send(api.Frame{ID: call.ID, Error: thread.Invalidf("A call is a JSON object with an id, a method and params.")})
			continue
		}
		c.dispatch(call)
	}
}

// write sends what the hub holds for this client, and closes the socket when ctx ends.
func (c *connection) write(ctx context.Context) {
	closeSocket := func() { _ = c.socket.Close() }
	defer closeSocket()
	context.AfterFunc(ctx, func() { time.AfterFunc(farewellWithin, closeSocket) })
	for ctx.Err() == nil {
		select {
		case <-c.peer.Ready():
		case <-ctx.Done():
		}
		frames, stale := c.peer.Take()
		for _, frame := range frames {
			if c.socket.WriteMessage(websocket.TextMessage, frame) != nil {
				return
			}
		}
		for _, topic := range stale {
			if !c.renew(topic) {
				return
			}
		}
	}
}

// renew gives a client that fell behind a new snapshot, and reports whether it could.
func (c *connection) renew(topic string) bool {
	err := c.subscribe(topic)
	if thread.IsProblem(err, thread.ProblemNotFound) {
		c.peer.Unsubscribe(topic)
		c.peer.Send(api.Frame{To: topic, Change: &thread.Change{Deleted: true}})
		return true
	}
	return err == nil
}

func (c *connection) subscribe(topic string) error {
	if topic == hub.AppTopic {
		return c.Hub.SubscribeApp(c.peer, c.Snapshot)
	}
	return c.Engine.Subscribe(topic, func(snapshot *thread.Snapshot) {
		c.peer.Subscribe(topic, api.Frame{To: topic, Change: &thread.Change{Snapshot: snapshot}})
	})
}
