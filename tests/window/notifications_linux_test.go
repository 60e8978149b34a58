package window

import (
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"

	"reins/tests/rig"
)

const (
	serviceName = "org.freedesktop.Notifications"
	servicePath = "/org/freedesktop/Notifications"
)

type notification struct{ summary, body string }

// notifications is the desktop's notification service, on a bus of the test's own.
type notifications struct {
	address string
	bus     *dbus.Conn
	shown   chan notification
}

func newNotifications(t *testing.T, r *rig.Rig) *notifications {
	r.WriteFiles(r.Root, map[string]string{"bus.conf": `<busconfig><type>session</type><listen>unix:dir=` + r.Root + `</listen>
		<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`})
	n := &notifications{shown: make(chan notification, 10)}
	n.address = startService(t, r, "dbus-daemon", "--nofork", "--print-address", "--config-file", filepath.Join(r.Root, "bus.conf"))
	var err error
	n.bus, err = dbus.Connect(n.address)
	r.Must(err)
	t.Cleanup(func() { _ = n.bus.Close() })
	r.Must(n.bus.Export(n, servicePath, serviceName))
	_, err = n.bus.RequestName(serviceName, dbus.NameFlagDoNotQueue)
	r.Must(err)
	return n
}

func (n *notifications) Notify(_ string, _ uint32, _, summary, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	n.shown <- notification{summary, body}
	return 7, nil
}

func (n *notifications) click() error {
	return n.bus.Emit(servicePath, serviceName+".ActionInvoked", uint32(7), "default")
}
