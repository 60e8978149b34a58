//go:build dev

package server

// `wails dev` gives the window these origins. No other build lets them in.
func init() {
	windowOrigins = append(windowOrigins, "wails://wails.localhost:34115", "http://wails.localhost:34115")
}
