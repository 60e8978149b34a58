package races

import (
	"errors"
	"strings"

	"reins/app/api"
	"reins/app/engine"
	"reins/thread"
)

// Stop serves api.RaceStop.
func (r *Races) Stop(id string) error { return r.stop(id, "") }

// stop spares the run of one thread, if that is named.
func (r *Races) stop(id, spared string) error {
	return r.change(id, func(race *api.Race) error {
		if race.EndedAt != 0 {
			return nil
		}
		race.Stopped, race.Verdict = true, nil
		r.cancel(jobKey{race: id})
		for _, run := range runs(race) {
			if run.Stage.Over() || run.Thread == spared {
				continue
			}
			if r.cancel(jobKey{id, run.Thread}); run.Stage == api.StageFinished || run.Stage == api.StageChecking {
				run.Stage, run.Problem = api.StageDone, thread.Problemf(thread.ProblemConflict, "The check was stopped.")
				continue
			}
			_ = r.Engine.StopAll(run.Thread) // It may have no thread yet.
			r.end(run, api.StageStopped, nil)
		}
		return nil
	})
}

// Recheck serves api.RaceCheck.
func (r *Races) Recheck(id, command string) error {
	return r.change(id, func(race *api.Race) error {
		if race.Check = strings.TrimSpace(command); race.Check == "" {
			return thread.Invalidf("The check is empty.").WithRemedy("Give a command that exits with 0 when the work is good.")
		}
		race.Stopped = false
		for _, run := range runs(race) {
			if run.Stage != api.StageDone && run.Stage != api.StageChecking {
				continue
			}
			r.cancel(jobKey{id, run.Thread})
			if t, err := r.Store.Thread(run.Thread); err == nil && t.WorkingSince != 0 && !run.Original {
				run.Stage, run.Check, run.Problem = api.StageWorking, nil, nil
			} else {
				r.finish(race, run)
			}
		}
		return nil
	})
}

// Rejudge serves api.RaceJudge.
func (r *Races) Rejudge(id string, judge thread.Settings) error {
	return r.change(id, func(race *api.Race) error {
		race.Judge, race.Verdict, race.Stopped = &judge, nil, false
		return r.vetJudge(&judge, len(race.Heats))
	})
}

// Archive serves api.RaceArchive.
func (r *Races) Archive(id, keep string) ([]api.Leftover, error) {
	return r.clear(id, keep, func(api.Run) error { return nil })
}

// Delete serves api.RaceDelete.
func (r *Races) Delete(id string) ([]api.Leftover, error) {
	left, err := r.clear(id, adoptedOnes, func(run api.Run) error { return r.DeleteThread(run.Thread) })
	if err == nil {
		err = r.Store.DeleteRace(id)
		r.Changed(id)
	}
	return left, err
}

// adoptedOnes is no thread's id, and stands for every thread whose adoption can still be undone.
const adoptedOnes = "/adopted"

// clear stops and archives the runs that are not kept, lets go of their worktrees, and then does more to each.
func (r *Races) clear(id, keep string, then func(api.Run) error) ([]api.Leftover, error) {
	if err := r.stop(id, keep); err != nil {
		return nil, err
	}
	race, err := r.Get(id)
	kept := []api.Leftover{}
	for _, run := range runs(&race) {
		if run.Original || run.Now == nil || run.Thread == keep || keep == adoptedOnes && run.Adoption != 0 {
			continue
		}
		archiveErr := r.Engine.Update(run.Thread, engine.Update{Archived: new(true)})
		left, releaseErr := r.Release(run.Now.Worktree.Root)
		if len(left.Holds) > 0 {
			kept = append(kept, left)
		}
		err = errors.Join(err, archiveErr, releaseErr, then(*run))
	}
	return kept, err
}

// MayAdopt refuses the run of a replay, whose files are of another time.
func (r *Races) MayAdopt(threadID string) error {
	race, err := r.raceOf(threadID)
	if race.Replay {
		return thread.Invalidf("A replay never changes the project's folder.").WithRemedy("Go on in its thread, and merge its worktree from there.")
	}
	return err
}
