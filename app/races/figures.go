package races

import (
	"cmp"
	"fmt"
	"time"

	"reins/app/api"
	"reins/app/waterfall"
	"reins/store"
	"reins/thread"
)

const racesPerPage = 50

// Get serves api.RaceGet.
func (r *Races) Get(id string) (api.Race, error) {
	race, err := r.load(id)
	for _, run := range runs(&race) {
		t, threadErr := r.Store.Thread(run.Thread)
		if threadErr != nil {
			continue
		}
		var runErr error
		if run.Now = &t; run.Stage == api.StageWorking {
			run.Figures, runErr = r.measure(t.ID)
		} else if last, _ := r.Store.LastTurn(t.ID); run.Stage == api.StageDone {
			run.Outdated = last.Number != run.Figures.Turn
		}
		if !race.Replay && runErr == nil {
			run.Adoption, runErr = r.Rewinder.Adoption(t.ID)
		}
		err = cmp.Or(err, runErr)
	}
	return race, err
}

// List serves api.RacesList.
func (r *Races) List(skip int) (api.RaceList, error) {
	races, err := store.Races[api.RaceBrief](r.Store, skip, racesPerPage+1)
	return api.RaceList{Races: races[:min(len(races), racesPerPage)], More: len(races) > racesPerPage}, err
}

func (r *Races) measure(threadID string) (figures api.RunFigures, err error) {
	turns, err := r.Store.Turns(threadID)
	tallies, talliesErr := r.Store.Tallies(threadID, "")
	if err := cmp.Or(err, talliesErr); err != nil {
		return figures, err
	}
	figures.Steps = int(tallies[thread.PerThread].Steps)
	for _, turn := range turns {
		items, err := r.Store.TurnItems(threadID, turn.Number)
		if err != nil {
			return figures, err
		}
		spent := waterfall.Of(turn, items, time.Now().UnixMilli())
		figures.Turn, figures.TimeMs = turn.Number, figures.TimeMs+spent.ModelMs+spent.ToolsMs
		figures.Usage.Add(turn.Usage)
		for _, item := range items {
			if item.Kind == thread.ItemAssistant && item.Parent == 0 && item.Text != "" && turn.OmittedAt == 0 {
				figures.Answer = thread.Head(item.Text, longestShown)
			}
		}
	}
	return figures, nil
}

// summary words the alert of a race that has ended.
func summary(race *api.Race) string {
	total, good := 0, 0
	for _, run := range runs(race) {
		if !run.Original {
			total++
			if run.Stage == api.StageDone && (race.Check == "" || run.Check != nil && run.Check.Passed) {
				good++
			}
		}
	}
	kind, what := "race", "finished"
	if race.Replay {
		kind = "replay"
	}
	if race.Check != "" {
		what = "passed the check"
	}
	return fmt.Sprintf("The %s is over: %d of %d %s.", kind, good, total, what)
}
