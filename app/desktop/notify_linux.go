//go:build desktop || dev

package desktop

import (
	"context"
	"html"
	"sync"

	"github.com/esiqveland/notify"
	"github.com/godbus/dbus/v5"

	"reins/app/api"
)

// newNotifier does not use Wails' notifications, which on Linux report a dismissal as a click.
func newNotifier(_ context.Context, clicked func(threadID string)) (notifier, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err == nil {
		err = bus.Auth(nil)
	}
	if err == nil {
		err = bus.Hello()
	}
	if err != nil {
		return nil, err
	}
	// mu covers shown, which holds each thread's latest notification.
	var mu sync.Mutex
	shown := map[string]uint32{}
	service, err := notify.New(bus, notify.WithOnAction(func(action *notify.ActionInvokedSignal) {
		mu.Lock()
		defer mu.Unlock()
		for threadID, id := range shown {
			if id == action.ID {
				clicked(threadID)
			}
		}
	}))
	return func(alert api.Alert) (err error) {
		mu.Lock()
		defer mu.Unlock()
		shown[alert.Thread], err = service.SendNotification(notify.Notification{
			AppName: title, ReplacesID: shown[alert.Thread], ExpireTimeout: notify.ExpireTimeoutSetByNotificationServer,
			Summary: alert.Title, Body: html.EscapeString(alert.Body), // Only the body may hold markup.
			Actions: []notify.Action{{Key: "default", Label: "Open"}},
		})
		return err
	}, err
}
