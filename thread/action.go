package thread

import "strings"

// Action is a command that the user has saved in a project, to run in a thread's terminal. Its name is unique there.
type Action struct {
	Name    string `json:"name"`
	Command string `json:"command"`
}

// Check refuses an action that cannot be listed or run.
func (a Action) Check() error {
	switch {
	case strings.TrimSpace(a.Name) == "" || strings.TrimSpace(a.Command) == "":
		return Invalidf("An action needs a name and a command.")
	case strings.ContainsRune(a.Command, 0):
		return Invalidf("A command cannot hold a NUL character.")
	}
	return nil
}
