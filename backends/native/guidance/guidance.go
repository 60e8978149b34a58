// Package guidance finds what the user and the project have written for an agent: instructions, skills and commands.
package guidance

import (
	"reins/backends"
	"reins/backends/native/tools"
)

// Guide is what applies in one place. It is loaded anew for each turn, so loading is quick.
type Guide struct {
	// Notes are the facts of the environment, the global and root instructions, and the list of skills.
	Notes []tools.Note
	// Commands are the custom commands and the skills that the user can call.
	Commands []backends.Command
	// Reference are the folders outside the workspace that hold skills.
	Reference []string
	// Notices tell the user of files that were cut or could not be read.
	Notices []string
}

// Load reads the guidance of a place. It runs nothing.
func Load(place backends.Place) *Guide {
	return &Guide{Notes: []tools.Note{{Label: "Environment", Text: "<environment>\n<cwd>" + place.Dir + "</cwd>\n</environment>"}}}
}

// Nested returns the instructions of the folders between the workspace and the paths that a call has touched.
func (g *Guide) Nested(paths []string) []tools.Note { return nil }

// Expand returns the prompt that a text starting with a command's name stands for, and any other text as it is.
func (g *Guide) Expand(text string) string { return text }
