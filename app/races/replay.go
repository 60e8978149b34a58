package races

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"reins/app/api"
	"reins/thread"
)

// Preview serves api.ReplayPreview.
func (r *Races) Preview(ctx context.Context, threadID string) (api.Heat, error) {
	t, err := r.Store.Thread(threadID)
	if err != nil {
		return api.Heat{}, err
	}
	heat, _, err := r.heatOf(ctx, t)
	return heat, err
}

func (r *Races) planReplay(ctx context.Context, race *api.Race, p api.RaceParams) (all [][]thread.Message, err error) {
	for i, id := range p.Threads {
		t, err := r.Store.Thread(id)
		if err != nil {
			return nil, err
		}
		if race.Project = cmp.Or(race.Project, t.Project); t.Project != race.Project {
			return nil, thread.Invalidf("“%s” is of another project.", t.Title).WithRemedy("Replay each project's threads by themselves.")
		}
		if slices.Contains(p.Threads[:i], id) {
			continue
		}
		heat, prompts, err := r.heatOf(ctx, t)
		if err != nil {
			return nil, err
		}
		last, err := r.Store.LastTurn(id)
		if err != nil {
			return nil, err
		}
		original := api.Run{Thread: id, Settings: last.Settings, Original: true}
		r.finish(race, &original)
		heat.Runs = []api.Run{original}
		race.Heats, all = append(race.Heats, heat), append(all, prompts)
	}
	if race.Title = race.Heats[0].Title; len(race.Heats) > 1 {
		race.Title = fmt.Sprintf("%s, and %d more", race.Title, len(race.Heats)-1)
	}
	_, err = r.repository(ctx, race.Project)
	return all, err
}

// heatOf takes from a thread its first checkpoint, and the user's prompts in the turns that agents still know.
func (r *Races) heatOf(ctx context.Context, t thread.Thread) (heat api.Heat, prompts []thread.Message, err error) {
	heat = api.Heat{Title: cmp.Or(t.Title, "Untitled"), Origin: t.ID, Folder: t.Workspace}
	if t.WorkingSince != 0 {
		return heat, nil, thread.Problemf(thread.ProblemConflict, "“%s” is still at work.", heat.Title).WithRemedy("Wait for it, or stop it.")
	}
	settleErr := r.Checkpoints.Settle(ctx, t.ID)
	turns, err := r.Store.Turns(t.ID)
	project, projectErr := r.Store.Project(t.Project)
	if err := cmp.Or(settleErr, err, projectErr); err != nil {
		return heat, nil, err
	}
	for _, turn := range turns {
		items, err := r.Store.TurnItems(t.ID, turn.Number)
		if err != nil {
			return heat, nil, err
		}
		for _, item := range items {
			if item.Kind == thread.ItemUser && item.Parent == 0 && turn.OmittedAt == 0 && (item.Via == "" || len(prompts) == 0) {
				prompts = append(prompts, thread.Message{Text: item.Text, Attachments: item.Attachments})
			}
		}
	}
	if len(prompts) == 0 {
		return heat, nil, thread.Invalidf("“%s” has no prompt to replay.", heat.Title)
	}
	if heat.Start = turns[0].Checkpoints.Before; heat.Start == "" {
		return heat, nil, thread.Invalidf("“%s” has no checkpoint of the files that it began with, as no imported thread has.", heat.Title).
			WithRemedy("Race its prompt from the project's present files instead.")
	}
	// A later commit might hold the solution.
	branch := "HEAD"
	if t.Worktree.Base != "" {
		branch = "refs/heads/" + t.Worktree.Base
	}
	heat.Commit = r.commitOf(ctx, project, fmt.Sprintf("--min-age=%d", turns[0].StartedAt/1000), branch)
	heat.Prompts, heat.Prompt = len(prompts), thread.Head(prompts[0].Text, longestShown)
	return heat, prompts, nil
}
