//go:build desktop || dev

package desktop

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
	shell "github.com/wailsapp/wails/v2/pkg/runtime"

	"reins/app/api"
)

const (
	smallestSide = 420
	largestSide  = 16384
)

// size is remembered from one launch to the next. Width and Height are those of the window when it is not maximised.
type size struct {
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximised bool `json:"maximised"`
}

func (w *window) sizeFile() string { return filepath.Join(string(w.home), "window.json") }

func (w *window) lastSize() (last size) {
	data, _ := os.ReadFile(w.sizeFile()) // There is none at first.
	if json.Unmarshal(data, &last) != nil || min(last.Width, last.Height) < smallestSide || max(last.Width, last.Height) > largestSide {
		return size{Width: 1280, Height: 820}
	}
	return last
}

func (w *window) saveSize(api.None) (any, error) {
	ctx, now := w.context(), w.lastSize()
	if shell.WindowIsMinimised(ctx) || shell.WindowIsFullscreen(ctx) {
		return nil, nil
	}
	if now.Maximised = shell.WindowIsMaximised(ctx); !now.Maximised {
		now.Width, now.Height = shell.WindowGetSize(ctx)
	}
	data, _ := json.Marshal(now) // Numbers cannot fail.
	return nil, atomic.WriteFile(w.sizeFile(), bytes.NewReader(data))
}
