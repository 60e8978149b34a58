// Package desktop is the Wails window. It is a client like any other: it shows the page, tells it where
// the server is, and does for it what only a native program can. The build tag "desktop" brings it in.
package desktop
