package native

import (
	"reins/backends/native/memory"
	"reins/backends/native/tools"
)

// remembers reports whether the turn has a memory. A profile that leaves out the tool leaves out the notes too.
func (t *turn) remembers() bool { return t.options.Project != "" && t.profile.Offers(memory.ToolName) }

func (t *turn) memoryTools() []tools.Tool {
	if !t.remembers() {
		return nil
	}
	return []tools.Tool{t.Memory.Tool(t.options.Project, t.model.Name(), t.settings.Profile)}
}

func (t *turn) memoryNotes() []tools.Note {
	if !t.remembers() {
		return nil
	}
	notes, notices := t.Memory.Notes(t.options.Project, t.model.Window, t.workspace.Redactor, t.conversation.Notes)
	t.notices = append(t.notices, notices...)
	return notes
}
