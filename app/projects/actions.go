package projects

import (
	"slices"
	"strings"

	"reins/app/api"
	"reins/backends/usertext"
	"reins/thread"
)

// SaveAction adds, changes or removes one of a project's actions.
func (p *Projects) SaveAction(params api.ActionSaveParams) error {
	return p.change(params.Project, func(project *thread.Project) error {
		at := slices.IndexFunc(project.Actions, named(params.Replaces))
		if at < 0 {
			at = len(project.Actions)
		}
		project.Actions = slices.DeleteFunc(project.Actions, named(params.Replaces))
		if params.Action == nil {
			return nil
		}
		action := thread.Action{
			Name:    thread.Headline(params.Action.Name, 60),
			Command: strings.TrimSpace(usertext.Plain(params.Action.Command)),
		}
		if err := action.Check(); err != nil {
			return err
		}
		if slices.ContainsFunc(project.Actions, named(action.Name)) {
			return thread.Problemf(thread.ProblemConflict, "This project has an action called “%s” already.", action.Name).WithRemedy("Choose another name.")
		}
		project.Actions = slices.Insert(project.Actions, at, action)
		return nil
	})
}

// inheritActions gives a project the actions of one that joins it. The caller holds p.changing.
func (p *Projects) inheritActions(project *thread.Project, from thread.Project) error {
	for _, action := range from.Actions {
		for !slices.Contains(project.Actions, action) {
			if slices.ContainsFunc(project.Actions, named(action.Name)) {
				action.Name += " (" + from.Name + ")"
			} else {
				project.Actions = append(project.Actions, action)
			}
		}
	}
	return p.save(*project)
}

func named(name string) func(thread.Action) bool {
	return func(action thread.Action) bool { return action.Name == name }
}
