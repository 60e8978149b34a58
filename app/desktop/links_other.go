//go:build (desktop || dev) && !linux

package desktop

// stayOnPage leaves it to the page: Wails gives no way to these systems' web views.
func stayOnPage() {}
