package agents

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/natefinch/atomic"

	"reins/app/api"
	"reins/backends"
)

// rememberedFor is how long a harness's answer stands in for the check at a server's start.
const rememberedFor = 24 * time.Hour

// memory is the last good answer of an installed harness, and what it holds for.
type memory struct {
	Config api.AgentConfig
	Info   backends.Info
	At     time.Time
	// Installed is when the program last changed.
	Installed time.Time
}

func (r *Registry) memoryPath(e entry) string {
	return filepath.Join(r.config.Home.Agents(), e.Config.Name+".json")
}

func installedAt(program string) time.Time {
	info, err := os.Stat(program)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (r *Registry) remember(e entry) {
	if e.Problem != nil {
		_ = os.Remove(r.memoryPath(e)) // Mostly there is none.
		return
	}
	data, err := json.Marshal(memory{e.Config, e.Info, time.Now(), installedAt(e.Info.Path)})
	if err = errors.Join(err, os.MkdirAll(r.config.Home.Agents(), 0o700)); err == nil {
		err = atomic.WriteFile(r.memoryPath(e), bytes.NewReader(data))
	}
	if err != nil {
		slog.Warn("remember an agent's models", "agent", e.Config.Name, "error", err)
	}
}

func (r *Registry) recall(e entry) (info backends.Info, found bool) {
	var m memory
	data, err := os.ReadFile(r.memoryPath(e))
	if err != nil || json.Unmarshal(data, &m) != nil {
		return info, false
	}
	return m.Info, reflect.DeepEqual(m.Config, e.Config) && time.Since(m.At) < rememberedFor && m.Installed.Equal(installedAt(m.Info.Path))
}
