// Package config knows the data folder and the settings file in it.
package config

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/natefinch/atomic"
)

// Home is the data folder: an absolute path with no links in it.
type Home string

// OpenHome returns $REINS_HOME or the system's usual place, created if need be and closed to other users.
func OpenHome() (Home, error) {
	dir, err := locate()
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		err = os.Chmod(dir, 0o700)
	}
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", fmt.Errorf("the data folder cannot be used: %w; set REINS_HOME to a folder of your own", err)
	}
	return Home(dir), nil
}

func locate() (string, error) {
	if dir := os.Getenv("REINS_HOME"); dir != "" {
		return dir, nil
	}
	switch data := os.Getenv("XDG_DATA_HOME"); {
	case runtime.GOOS == "darwin":
		dir, err := os.UserConfigDir()
		return filepath.Join(dir, "Reins"), err
	case runtime.GOOS == "windows":
		dir, err := os.UserCacheDir() // LocalAppData: a database must not roam.
		return filepath.Join(dir, "Reins"), err
	case filepath.IsAbs(data):
		return filepath.Join(data, "reins"), nil
	default:
		dir, err := os.UserHomeDir()
		return filepath.Join(dir, ".local", "share", "reins"), err
	}
}

// Database is the path of the SQLite file.
func (h Home) Database() string { return h.file("reins.db") }

// Worktrees is the one folder in here that is not closed to agents.
func (h Home) Worktrees() string { return h.file("worktrees") }

// Attachments is a folder that agents may read.
func (h Home) Attachments() string { return h.file("attachments") }

// Checkpoints holds a repository of saved files for each project.
func (h Home) Checkpoints() string { return h.file("checkpoints") }

// Profiles holds the user's own profiles for the built-in agent.
func (h Home) Profiles() string { return h.file("profiles") }

// Memory holds the built-in agent's memory.
func (h Home) Memory() string { return h.file("memory") }

// Keys lists the providers' saved keys, and holds those that are in no keyring.
func (h Home) Keys() string { return h.file("keys.json") }

// DocumentIndex holds the text of the user's folders of documents. It is made again if deleted.
func (h Home) DocumentIndex() string { return h.file("documents.db") }

// Agents holds what Reins keeps about the harnesses, and the files by which it sets them up.
func (h Home) Agents() string { return h.file("agents") }

// Log is where a background server writes.
func (h Home) Log() string { return h.file("server.log") }

// CrashLog is a background server's stderr: why it did not start, or how it died.
func (h Home) CrashLog() string { return h.file("crash.log") }

func (h Home) file(name string) string { return filepath.Join(string(h), name) }

// Mark stands for this data folder in the environment of its server's children.
func (h Home) Mark() string {
	sum := sha256.Sum256([]byte(h))
	return hex.EncodeToString(sum[:8])
}

// Token returns what a client must present; empty before the first server has run.
func (h Home) Token() (string, error) { return h.read("token") }

// EnsureToken makes the token if there is none. It is kept, so that open pages outlive a restart.
func (h Home) EnsureToken() (string, error) {
	token, err := h.Token()
	if token == "" && err == nil {
		token = rand.Text()
		err = h.write("token", token)
	}
	return token, err
}

func (h Home) read(name string) (string, error) {
	data, err := os.ReadFile(h.file(name))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(data)), err
}

// write replaces a file whole. A new file is readable by its owner alone.
func (h Home) write(name, text string) error {
	return atomic.WriteFile(h.file(name), strings.NewReader(text+"\n"))
}
