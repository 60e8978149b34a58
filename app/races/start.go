package races

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"reins/app/api"
	"reins/app/engine"
	"reins/app/rewind"
	"reins/app/worktrees"
	"reins/store"
	"reins/thread"
)

const (
	mostEntrants  = 8
	mostThreads   = 50
	defaultAtOnce = 3
	longestShown  = 4000
	// via marks a message of our own.
	via = "Race"
)

// Start begins a race with that id, unless there is one.
func (r *Races) Start(ctx context.Context, id string, p api.RaceParams) error {
	if _, err := r.load(id); err == nil {
		return nil
	}
	race := api.Race{
		ID: id, Project: p.Project, Replay: len(p.Threads) > 0, Entrants: p.Entrants, Check: strings.TrimSpace(p.Check), Judge: p.Judge,
		AtOnce: cmp.Or(p.AtOnce, defaultAtOnce), CreatedAt: time.Now().UnixMilli(),
	}
	plan := r.planRace
	if race.Replay {
		plan = r.planReplay
	}
	if err := r.vet(&race, len(p.Threads)); err != nil {
		return err
	}
	prompts, err := plan(ctx, &race, p)
	if err != nil {
		return err
	}
	var threads []string
	for i := range race.Heats {
		for _, settings := range race.Entrants {
			own := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, id, len(threads))))
			race.Heats[i].Runs, threads = append(race.Heats[i].Runs, api.Run{Thread: own, Settings: settings, Stage: api.StageQueued}), append(threads, own)
		}
	}
	if !race.Replay { // The first thread saves the project's files for all, before the user can change them.
		if err := r.enter(ctx, race.Project, &race.Heats[0], race.Heats[0].Runs[0]); err != nil {
			return err
		}
	}
	if err := r.Store.AddRace(id, race.Project, race, threads, prompts); err != nil {
		return err
	}
	return r.change(id, func(*api.Race) error { return nil })
}

func (r *Races) vet(race *api.Race, threads int) error {
	switch entrants := len(race.Entrants); {
	case entrants < 2 && !race.Replay:
		return thread.Invalidf("A race needs at least two entrants.").WithRemedy("Add another agent, model or profile.")
	case entrants < 1 || entrants > mostEntrants:
		return thread.Invalidf("There can be from 1 to %d entrants, not %d.", mostEntrants, entrants)
	case threads > mostThreads:
		return thread.Invalidf("At most %d threads can be replayed together, not %d.", mostThreads, threads)
	case race.AtOnce < 1 || race.AtOnce > mostEntrants:
		return thread.Invalidf("From 1 to %d runs can work at a time, not %d.", mostEntrants, race.AtOnce)
	}
	for i := range race.Entrants {
		race.Entrants[i].Mode = cmp.Or(race.Entrants[i].Mode, thread.ModeAsk)
		if err := r.Engine.Check(race.Entrants[i]); err != nil {
			return err
		}
	}
	return r.vetJudge(race.Judge, threads)
}

func (r *Races) vetJudge(judge *thread.Settings, heats int) error {
	if judge == nil {
		return nil
	}
	if heats > 1 {
		return thread.Invalidf("A judge compares the runs of one thread, not of several.").WithRemedy("Use a check instead.")
	}
	_, err := r.Backend(judge.Backend)
	return err
}

func (r *Races) planRace(ctx context.Context, race *api.Race, p api.RaceParams) ([][]thread.Message, error) {
	message := thread.Message{Text: p.Text}
	for _, id := range p.Attachments {
		attachment, err := r.Store.Attachment(id)
		if err != nil {
			return nil, err
		}
		message.Attachments = append(message.Attachments, attachment)
	}
	project, err := r.repository(ctx, p.Project)
	if err := cmp.Or(message.Check(), err); err != nil {
		return nil, err
	}
	heat := api.Heat{Title: engine.ProvisionalTitle(message), Prompts: 1, Prompt: thread.Head(message.Text, longestShown), Folder: project.Path}
	heat.Commit = r.commitOf(ctx, project, "HEAD")
	race.Title, race.Heats, race.AtOnce = heat.Title, []api.Heat{heat}, mostEntrants
	return [][]thread.Message{{message}}, nil
}

// repository returns a project that can have worktrees.
func (r *Races) repository(ctx context.Context, id string) (thread.Project, error) {
	project, err := r.Store.Project(id)
	if err == nil {
		if problem := r.Worktrees.Bases(ctx, project).Problem; problem != nil {
			problem.Message = "Each entrant works in a worktree of its own. " + problem.Message
			return project, problem
		}
	}
	return project, err
}

// commitOf returns the newest commit that the arguments of rev-list find, or "".
func (r *Races) commitOf(ctx context.Context, project thread.Project, args ...string) (commit string) {
	if g, err := r.Git(project.ID, project.Path); err == nil {
		commit, _ = g.Line(ctx, slices.Concat([]string{"rev-list", "-1", "--first-parent"}, args, []string{"--"})...)
	}
	return commit
}

// enter makes a run's worktree and thread, unless that was done, and gives it the heat's files. Where the heat has none yet, they are the project's.
func (r *Races) enter(ctx context.Context, projectID string, heat *api.Heat, run api.Run) error {
	furnish := func(t thread.Thread) (err error) {
		if heat.Start == "" {
			source := t
			source.Workspace = heat.Folder
			heat.Start, err = r.Checkpoints.Take(ctx, source)
		}
		if err == nil {
			err = r.Checkpoints.Hold(t, heat.Start)
		}
		if err == nil {
			err = rewind.CheckOut(ctx, r.Checkpoints, t, heat.Start)
		}
		return err
	}
	if t, err := r.Store.Thread(run.Thread); err == nil {
		if last, err := r.Store.LastTurn(t.ID); err != nil || last.Number > 0 { // An earlier server has set it to work.
			return err
		}
		return furnish(t)
	}
	if heat.Origin != "" {
		if _, err := r.Store.Thread(heat.Origin); thread.IsProblem(err, thread.ProblemNotFound) {
			return thread.Problemf(thread.ProblemNotFound, "The original thread was deleted, and its checkpoint with it.")
		}
	}
	project, err := r.Store.Project(projectID)
	if err != nil {
		return err
	}
	return r.Worktrees.Make(ctx, project, api.NewWorktree{Name: heat.Title, Commit: heat.Commit}, func(tree store.Worktree) error {
		t, err := r.Engine.Add(thread.Thread{
			ID: run.Thread, Project: project.ID, Workspace: worktrees.Workspace(tree), Worktree: tree.Worktree, Settings: run.Settings,
			Title: heat.Title + " · " + r.nameOf(run.Settings),
		})
		if err != nil {
			return err
		}
		if err = furnish(t); err != nil {
			_ = r.Engine.Delete(t.ID) // The first error is the one to show.
		}
		return err
	})
}

// nameOf tells an entrant from the others in few words.
func (r *Races) nameOf(settings thread.Settings) string {
	name := settings.Model
	if backend, err := r.Backend(settings.Backend); name == "" && err == nil {
		name = backend.Traits().Label
	}
	return strings.TrimSpace(name + " " + settings.Profile)
}
