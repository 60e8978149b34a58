//go:build desktop || dev

package desktop

import (
	"github.com/natefinch/atomic"
	shell "github.com/wailsapp/wails/v2/pkg/runtime"

	"reins/app/api"
	"reins/app/client"
)

// save streams a download to a file that the user picks. It begins first, since an offer lapses sooner than a user may choose.
func (w *window) save(download api.Download) (any, error) {
	address, err := client.Find(w.home)
	if err != nil {
		return nil, err
	}
	body, err := address.Fetch(w.context(), download)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	path, err := shell.SaveFileDialog(w.context(), shell.SaveDialogOptions{Title: "Save " + download.Name, DefaultFilename: download.Name, CanCreateDirectories: true})
	if path == "" {
		return nil, err
	}
	return nil, atomic.WriteFile(path, body)
}
