//go:build desktop || dev

package desktop

// Wails' file dialogs need this framework, which only its own CLI links.

// #cgo LDFLAGS: -framework UniformTypeIdentifiers
import "C"
