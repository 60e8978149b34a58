package schedules

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"reins/app/api"
	"reins/thread"
)

const (
	longestName   = 80
	longestPrompt = 64 << 10
)

// tidy completes a schedule, or refuses it. Its timing is checked apart.
func (s *Schedules) tidy(schedule *api.Schedule) error {
	switch {
	case strings.TrimSpace(schedule.Prompt) == "":
		return thread.Invalidf("The prompt is empty.")
	case len(schedule.Prompt) > longestPrompt:
		return thread.Invalidf("The prompt is longer than %d KB.", longestPrompt>>10).WithRemedy("Put the text in a file and name its path.")
	case schedule.Thread != "" && schedule.Worktree:
		return thread.Invalidf("An existing thread keeps its own workspace.").WithRemedy("Choose a new thread for a new worktree.")
	}
	schedule.Name = cmp.Or(thread.Headline(schedule.Name, longestName), thread.Headline(schedule.Prompt, longestName))
	schedule.Settings.Mode = cmp.Or(schedule.Settings.Mode, thread.ModeAsk)
	if _, err := s.Store.Project(schedule.Project); err != nil {
		return err
	}
	return cmp.Or(s.checkThread(*schedule), s.Threads.Check(schedule.Settings))
}

// checkThread refuses a schedule whose thread can take no run.
func (s *Schedules) checkThread(schedule api.Schedule) error {
	if schedule.Thread == "" {
		return nil
	}
	switch t, err := s.Store.Thread(schedule.Thread); {
	case thread.IsProblem(err, thread.ProblemNotFound):
		return thread.Invalidf("The schedule's thread has been deleted.").WithRemedy("Choose another.")
	case err != nil:
		return err
	case t.Archived:
		return thread.Invalidf("The schedule's thread is archived.").WithRemedy("Restore it, or choose another.")
	case t.Project != schedule.Project:
		return thread.Invalidf("The schedule's thread is in another project.").WithRemedy("Choose one of this project.")
	}
	return nil
}

// plan has a schedule go on from its next time.
func (s *Schedules) plan(e *entry) error {
	times, err := Times(e.When, s.Now())
	if err == nil {
		e.Next, e.Paused = times[0], false
	}
	return err
}

// Add adds a schedule, unless there is one with its id.
func (s *Schedules) Add(schedule api.Schedule) error {
	defer s.poke()
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(s.entries, named(schedule.ID)) {
		return nil
	}
	e := entry{Schedule: schedule}
	if err := cmp.Or(s.tidy(&e.Schedule), s.plan(&e)); err != nil {
		return err
	}
	if err := s.Store.SaveSchedule(e.ID, e.Project, e); err != nil {
		return err
	}
	s.entries = append(s.entries, e)
	s.Changed()
	return nil
}

// Edit changes a schedule. One that is paused stays so.
func (s *Schedules) Edit(schedule api.Schedule) error {
	defer s.poke()
	return s.update(schedule.ID, func(e *entry) error {
		retimed, paused := e.When != schedule.When, e.Paused
		e.Schedule = schedule
		if err := s.tidy(&e.Schedule); err != nil || !retimed {
			return err
		}
		err := s.plan(e)
		if paused {
			e.Next, e.Paused = 0, true
		}
		return err
	})
}

// Pause pauses a schedule, and drops a run that has yet to begin; or it lets the schedule go on.
func (s *Schedules) Pause(id string, paused bool) error {
	defer s.poke()
	return s.update(id, func(e *entry) error {
		if !paused {
			return cmp.Or(s.checkThread(e.Schedule), s.plan(e))
		}
		e.Next, e.Paused = 0, true
		if run := e.run(api.RunPending); run != nil {
			run.Outcome, run.Note = api.RunSkipped, "The schedule was paused first."
		}
		return nil
	})
}

// RunNow adds a run, unless there is one with that id.
func (s *Schedules) RunNow(id, runID string) error {
	defer s.poke()
	return s.update(id, func(e *entry) error {
		switch {
		case e.runNamed(runID) != nil:
		case s.stillWorks(e):
			return thread.Problemf(thread.ProblemConflict, "The last run has not finished.").WithRemedy("Wait for it, or stop it in its thread.")
		default:
			e.record(api.ScheduleRun{ID: runID, Due: s.Now().UnixMilli(), Outcome: api.RunPending, Note: "Started by hand."})
		}
		return nil
	})
}

// Delete deletes a schedule. A run that has begun goes on in its thread.
func (s *Schedules) Delete(id string) error {
	defer s.poke()
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.entries, named(id)); i >= 0 && s.entries[i].Loan != nil {
		// Nothing would be left to take the schedule's mode off the thread.
		lent := s.entries[i].Loan
		if _, err := s.Store.Thread(lent.Thread); err == nil && lent.Own != lent.Lent {
			return thread.Problemf(thread.ProblemConflict, "A run is using its thread.").WithRemedy("Stop it, or wait for it.")
		}
	}
	err := s.Store.DeleteSchedule(id)
	if err == nil {
		s.entries = slices.DeleteFunc(s.entries, named(id))
		s.Changed()
	}
	return err
}

// ProjectGone gives the schedules of a deleted project to the one that it has joined, or with none deletes them.
func (s *Schedules) ProjectGone(project, heir string) (err error) {
	for _, e := range s.all() {
		if e.Project == project && heir == "" {
			err = errors.Join(err, s.Delete(e.ID))
		} else if e.Project == project {
			err = errors.Join(err, s.update(e.ID, func(e *entry) error { e.Project = heir; return nil }))
		}
	}
	return err
}
