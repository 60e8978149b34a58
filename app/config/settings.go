package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"reins/app/api"
	"reins/backends"
	"reins/backends/paths"
	"reins/backends/usertext"
	"reins/thread"
)

const settingsFile = "config.json"

// Settings is config.json. Whatever is left out has its default.
type Settings struct {
	backends.ModelSetUp

	Agents        []api.AgentConfig `json:"agents,omitempty"`
	IdleSeconds   float64           `json:"idleSeconds,omitempty"`
	StallSeconds  float64           `json:"stallSeconds,omitempty"`
	StartSeconds  float64           `json:"startSeconds,omitempty"`
	LingerSeconds float64           `json:"lingerSeconds,omitempty"`
	Remote        Remote            `json:"remote,omitzero"`
	// Editor opens files. Without one, the first known editor on the PATH does.
	Editor api.Editor `json:"editor,omitzero"`
	// Dreaming consolidates the built-in agent's memory in the background.
	Dreaming bool `json:"dreaming,omitempty"`
	// Budgets hold for every thread that does not override them.
	Budgets []thread.Budget `json:"budgets,omitempty"`
	// ImportOffered means that the user has imported their history once, or declined to.
	ImportOffered bool `json:"importOffered,omitempty"`

	MCPServers map[string]backends.MCPServer `json:"mcpServers,omitempty"`
	Tools      backends.ToolSetUp            `json:"tools,omitzero"`
}

// IdleAfter is how long an unused session lives.
func (s Settings) IdleAfter() time.Duration { return seconds(s.IdleSeconds, 600) }

// StallAfter is how long a harness may be silent, with no tool running, before its thread says so.
func (s Settings) StallAfter() time.Duration { return seconds(s.StallSeconds, 120) }

// StartWithin is how long a harness may take to start.
func (s Settings) StartWithin() time.Duration { return seconds(s.StartSeconds, 30) }

// Linger is how long a background server stays once it has no client and no work.
func (s Settings) Linger() time.Duration { return seconds(s.LingerSeconds, 60) }

func seconds(set, otherwise float64) time.Duration {
	return time.Duration(min(cmp.Or(set, otherwise), 1e9) * float64(time.Second))
}

// SettingsPath is the settings file, which need not exist.
func (h Home) SettingsPath() string { return h.file(settingsFile) }

// Settings reads the settings file.
func (h Home) Settings() (settings Settings, err error) {
	data, err := os.ReadFile(h.SettingsPath())
	text := usertext.Plain(data)
	if errors.Is(err, fs.ErrNotExist) || err == nil && strings.TrimSpace(text) == "" {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	if err := usertext.CheckJSON(text); err != nil {
		return settings, h.invalid("%v", err)
	}
	if err := json.Unmarshal([]byte(text), &settings); err != nil {
		return settings, h.invalid("%s%v", lineOf(text, err), err)
	}
	strict := json.NewDecoder(strings.NewReader(text))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(Settings)); err != nil {
		return settings, h.invalid("%s%v", lineOf(text, err), err)
	}
	if err := thread.CheckBudgets(settings.Budgets); err != nil {
		return settings, h.invalid("%s", strings.TrimSuffix(err.Error(), "."))
	}
	if min(settings.IdleSeconds, settings.StallSeconds, settings.StartSeconds, settings.LingerSeconds) < 0 {
		return settings, h.invalid("a number of seconds is negative")
	}
	return settings, nil
}

func (h Home) invalid(format string, args ...any) error {
	return thread.Invalidf("`%s`: "+format+".", append([]any{h.SettingsPath()}, args...)...).WithRemedy("Correct the file, or delete it.")
}

// lineOf leads an error with its line, if that is certain.
func lineOf(text string, err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("line %d: ", usertext.Line(text, int(mismatch.Offset)))
	}
	if key, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown && strings.Count(text, key) == 1 {
		return fmt.Sprintf("line %d: ", usertext.Line(text, strings.Index(text, key)))
	}
	return ""
}

// updating orders the changes that this process makes to a settings file.
var updating sync.Mutex

// Update changes part of the settings file and keeps the rest of it.
func (h Home) Update(change func(*Settings)) error {
	updating.Lock()
	defer updating.Unlock()
	settings, err := h.Settings()
	if err != nil {
		return err
	}
	change(&settings)
	data, err := json.MarshalIndent(settings, "", "  ")
	if err != nil {
		return err
	}
	return h.write(settingsFile, string(data))
}

// ExpandPath cleans a path as a user types or pastes it, with "~" for the home folder. It must be absolute.
func ExpandPath(typed string) (string, error) {
	path := strings.TrimSpace(typed)
	if len(path) > 1 && strings.ContainsAny(path[:1], `"'`) && path[0] == path[len(path)-1] {
		path = path[1 : len(path)-1]
	}
	if rest, found := strings.CutPrefix(path, "~"); found && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if !filepath.IsAbs(path) {
		return "", thread.Invalidf("`%s` is not a full path.", typed).WithRemedy("Start it at the root or with `~`.")
	}
	return filepath.Clean(paths.Unprefixed(path)), nil
}
