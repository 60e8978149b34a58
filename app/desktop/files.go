//go:build desktop || dev

package desktop

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"slices"

	shell "github.com/wailsapp/wails/v2/pkg/runtime"

	"reins/thread"
)

// WebKitGTK hands a page no dropped or pasted file, so the page gets its path and asks for the content here.

func (w *window) forwardDrops(ctx context.Context) {
	shell.OnFileDrop(ctx, func(_, _ int, paths []string) {
		// A dropped web link has an empty path.
		w.tell("native-drop", slices.DeleteFunc(paths, func(path string) bool { return path == "" }))
	})
}

// serveFile sends no more than it takes for the server to refuse a file as too large.
func serveFile(w http.ResponseWriter, r *http.Request) {
	var params struct{ Path string }
	err := json.NewDecoder(r.Body).Decode(&params)
	if info, statErr := os.Stat(params.Path); statErr == nil && !info.Mode().IsRegular() {
		err = thread.Invalidf("`%s` is not a file, so it cannot be attached.", params.Path)
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(params.Path)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = io.Copy(w, io.LimitReader(file, thread.LargestAttachment+1))
}
