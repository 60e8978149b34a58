//go:build desktop || dev

package desktop

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"runtime"
	"sync"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	shell "github.com/wailsapp/wails/v2/pkg/runtime"

	"reins/app/api"
	"reins/app/config"
	"reins/build"
)

// Built says whether this build has the window.
const Built = true

const title = "Reins"

// assets is set only for `wails dev`, which without any does not use Vite's server.
var assets fs.FS

type window struct {
	home config.Home
	// loaded is as in Open.
	loaded func()
	// context waits until Wails has started.
	context func() context.Context
	// notifier is set up on first use, since that may ask the user's permission.
	notifier func() (notifier, error)

	// mu covers all below.
	mu sync.Mutex
	// launch waits until the page takes it.
	launch Launch
	// failure is as in Launch, until a server is found.
	failure error
}

// Open shows the window until it is closed, and calls loaded whenever its page looks for the server. If the data folder
// has a window already, that one comes forward instead. Open must be called on the main goroutine.
func Open(home config.Home, launch Launch, loaded func()) error {
	started := make(chan context.Context, 1)
	w := &window{home: home, launch: launch, failure: launch.Failure, loaded: loaded, context: sync.OnceValue(func() context.Context { return <-started })}
	w.notifier = sync.OnceValues(func() (notifier, error) { return newNotifier(w.context(), w.showThread) })
	release, first, err := claim(home, launch, w.show)
	if !first || err != nil {
		return err
	}
	defer release()
	last := w.lastSize()
	app := &options.App{
		Title: title, Width: last.Width, Height: last.Height, MinWidth: smallestSide, MinHeight: smallestSide,
		Menu:        w.menus(),
		AssetServer: &assetserver.Options{Assets: assets, Handler: w.routes()},
		OnStartup: func(ctx context.Context) {
			stayOnPage()
			w.forwardDrops(ctx)
			started <- ctx
		},
		OnBeforeClose: func(context.Context) (stayOpen bool) {
			if _, err := w.saveSize(api.None{}); err != nil {
				slog.Warn("remember the window's size", "error", err)
			}
			return false
		},
		DragAndDrop: &options.DragAndDrop{EnableFileDrop: runtime.GOOS == "linux"},
		// Its cut, copy and paste are wanted.
		EnableDefaultContextMenu: true,
		// With no Linux options Wails turns the GPU off, as it leaves the window blank on some drivers.
		Linux: &linux.Options{Icon: build.Icon, ProgramName: "reins", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:   &mac.Options{About: &mac.AboutInfo{Title: title, Message: "Version " + config.Version, Icon: build.Icon}},
	}
	if last.Maximised {
		app.WindowStartState = options.Maximised
	}
	return wails.Run(app)
}

// tell fires an event in the page.
func (w *window) tell(event string, detail any) {
	encoded, _ := json.Marshal(detail) // Strings cannot fail.
	shell.WindowExecJS(w.context(), fmt.Sprintf(`dispatchEvent(new CustomEvent(%q, {detail: %s}))`, event, encoded))
}

// show brings the window forward. A page that is still loading takes the launch when it is done.
func (w *window) show(launch Launch) {
	w.mu.Lock()
	w.launch = Launch{Route: cmp.Or(launch.Route, w.launch.Route), Note: launch.Note}
	w.mu.Unlock()
	w.tell("native-launch", nil)
	shell.WindowUnminimise(w.context())
	shell.WindowShow(w.context())
}

func (w *window) takeLaunch(api.None) (any, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	launch := w.launch
	w.launch = Launch{}
	return launch, nil
}

func (w *window) showThread(id string) {
	route := url.Values{"thread": {id}}
	if id == "" { // As in api.Alert.
		route = url.Values{"view": {"schedules"}}
	}
	w.show(Launch{Route: route.Encode()})
}
