//go:build (desktop || dev) && !linux

package desktop

import (
	"context"
	"errors"

	shell "github.com/wailsapp/wails/v2/pkg/runtime"

	"reins/app/api"
)

func newNotifier(ctx context.Context, clicked func(threadID string)) (notifier, error) {
	if err := shell.InitializeNotifications(ctx); err != nil {
		return nil, err
	}
	if allowed, err := shell.RequestNotificationAuthorization(ctx); !allowed {
		return nil, errors.Join(errors.New("notifications are not allowed"), err)
	}
	shell.OnNotificationResponse(ctx, func(result shell.NotificationResult) {
		if result.Error == nil {
			clicked(result.Response.ID)
		}
	})
	return func(alert api.Alert) error {
		return shell.SendNotification(ctx, shell.NotificationOptions{ID: alert.Thread, Title: alert.Title, Body: alert.Body})
	}, nil
}
