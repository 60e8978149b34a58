//go:build desktop || dev

package desktop

import (
	"runtime"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	shell "github.com/wailsapp/wails/v2/pkg/runtime"
)

const onMac = runtime.GOOS == "darwin"

func (w *window) menus() *menu.Menu {
	// item runs one of the page's actions. Only on macOS does it take the key too: elsewhere that is a terminal's as well.
	item := func(label, action, key string) *menu.MenuItem {
		item := menu.Text(label, nil, func(*menu.CallbackData) { w.tell("native-menu", action) })
		if onMac && key != "" {
			item.Accelerator = keys.CmdOrCtrl(key)
		}
		return item
	}
	file := menu.NewMenuFromItems(item("New Thread", "newThread", "n"), item("Add Project…", "addProject", ""), menu.Separator(), item("Settings", "settings", ","))
	fullScreenKey := keys.Key("f11")
	if onMac {
		fullScreenKey = keys.Combo("f", keys.CmdOrCtrlKey, keys.ControlKey)
	}
	view := menu.SubMenu("View", menu.NewMenuFromItems(
		item("Search and Commands", "palette", "k"), item("Inbox", "inbox", "i"), menu.Separator(),
		menu.Text("Reload", nil, func(*menu.CallbackData) { shell.WindowReload(w.context()) }),
		menu.Text("Full Screen", fullScreenKey, func(*menu.CallbackData) { w.toggleFullScreen() }),
	))
	help := menu.SubMenu("Help", menu.NewMenuFromItems(item("Keyboard Shortcuts", "sheet", "/")))
	if onMac { // There, copy and paste work only through the Edit menu.
		return menu.NewMenuFromItems(menu.AppMenu(), menu.SubMenu("File", file), menu.EditMenu(), view, menu.WindowMenu(), help)
	}
	file.AddSeparator()
	file.AddText("Quit", keys.Combo("q", keys.ControlKey, keys.ShiftKey), func(*menu.CallbackData) { shell.Quit(w.context()) })
	return menu.NewMenuFromItems(menu.SubMenu("File", file), view, help)
}

func (w *window) toggleFullScreen() {
	if ctx := w.context(); shell.WindowIsFullscreen(ctx) {
		shell.WindowUnfullscreen(ctx)
	} else {
		shell.WindowFullscreen(ctx)
	}
}
