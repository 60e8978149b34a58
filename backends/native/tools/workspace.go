package tools

import (
	"path/filepath"
	"strings"

	"reins/backends"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/backends/redact"
)

// Workspace is what the tools of one session share.
type Workspace struct {
	// Place.Env holds no provider's key.
	backends.Place
	ExtraFolders []string
	// Closed folders are kept from the agent in every mode, but for the Readable ones in them.
	Closed, Readable []string
	// Open folders are not closed, although a closed one holds them.
	Open []string
	// Temp is a private folder that lasts as long as the session.
	Temp string
	// Own are the folders outside the workspace that the agent is told of: its skills and Temp.
	Own      backends.OwnFolders
	Host     backends.Host
	Redactor *redact.Redactor
	// Seen returns the hash that a file had when the model last read or wrote it, or "".
	Seen func(resolvedPath string) string
}

// Path makes a path from the model absolute. It follows no link.
func (w *Workspace) Path(path string) string {
	if FromHome(path) {
		return filepath.Join(w.Home(), path[1:])
	}
	return paths.Absolute(w.Dir, path)
}

// FromHome reports whether a path starts at "~". A name that only begins with one is like any other.
func FromHome(path string) bool { return path == "~" || strings.HasPrefix(path, "~/") }

// Short returns an absolute path as users and models read it: from the workspace, if it is in there.
func (w *Workspace) Short(path string) string {
	if relative, err := filepath.Rel(w.Dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

// Home is the user's home folder.
func (w *Workspace) Home() string { return proc.Home(w.Env) }
