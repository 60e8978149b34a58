package claude

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"reins/backends/configfiles"
	"reins/thread"
)

// checklist is the agent's to-do list, which the harness reports only as changes.
type checklist []step

type step struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
	Status  string `json:"status"`
}

// loadChecklist reads the list that a resumed session goes on changing.
func loadChecklist(configDir, sessionID string) (list checklist) {
	if sessionID == "" {
		return nil
	}
	dir := filepath.Join(configDir, "tasks", sessionID)
	names, _ := fs.Glob(os.DirFS(dir), "*.json")
	for _, name := range names {
		var saved step
		if text, err := configfiles.Read(filepath.Join(dir, name)); err == nil && decode([]byte(text), &saved) && saved.ID != "" {
			list = append(list, saved)
		}
	}
	slices.SortFunc(list, func(a, b step) int { return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID)) })
	return list
}

// keepBooks reports what a successful bookkeeping call changed.
func (s *session) keepBooks(c *call, result toolResult) {
	switch {
	case c.Name == enterPlanTool && c.parent == "":
		s.mode = thread.ModePlan
		s.emit(thread.PlanModeEntered{})
		return
	case c.Name == "TaskCreate":
		s.checklist = append(s.checklist, step{ID: result.Task.ID, Subject: c.input.text("subject")})
	case c.Name == "TaskUpdate" && (result.Success == nil || *result.Success):
		s.checklist = s.checklist.update(c.input)
	case c.Name == "TodoWrite" && c.parent == "":
		s.checklist = todosOf(c.input)
	default:
		return
	}
	s.emit(thread.ChecklistChanged{Steps: s.checklist.steps()})
}

func (l checklist) update(input object) checklist {
	i := slices.IndexFunc(l, func(s step) bool { return s.ID == input.text("taskId") })
	switch {
	case i < 0:
	case input.text("status") == "deleted":
		return slices.Delete(l, i, i+1)
	default:
		l[i].Subject, l[i].Status = cmp.Or(input.text("subject"), l[i].Subject), cmp.Or(input.text("status"), l[i].Status)
	}
	return l
}

func todosOf(input object) (list checklist) {
	for _, todo := range input.objects("todos") {
		list = append(list, step{Subject: todo.text("content"), Status: todo.text("status")})
	}
	return list
}

var stepStatuses = map[string]thread.StepStatus{"in_progress": thread.StepActive, "completed": thread.StepDone}

func (l checklist) steps() []thread.ChecklistStep {
	steps := make([]thread.ChecklistStep, len(l))
	for i, s := range l {
		steps[i] = thread.ChecklistStep{Text: s.Subject, Status: cmp.Or(stepStatuses[s.Status], thread.StepPending)}
	}
	return steps
}
