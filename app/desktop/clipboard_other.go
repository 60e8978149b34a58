//go:build (desktop || dev) && !linux

package desktop

// copiedFiles has none to add: these systems' web views hand the page the files themselves.
func copiedFiles() []string { return []string{} }
