package main

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"reins/tests/model"
)

// director picks a story for whatever the visitor types.
type director struct {
	project string
	pace    time.Duration
	// visits are keyed by the harness's session.
	visits map[string]*visit
	// handedOut counts the bugs given to threads, so that two threads at once work on different ones.
	handedOut int
}

// visit is where one thread stands.
type visit struct {
	// prompt is the entry that the story answers.
	prompt int
	story  story
	// bug is the one that the thread works on or has yet to sum up.
	bug *bug
}

// story returns a turn's steps, given the entries since its prompt. Only the next step is
// played, so a story may end early on evidence that is missing just because it is still to come.
type story func(since model.Request) []model.Step

func (d *director) script(request model.Request, prompt int) model.Script {
	if request.Purpose != model.ForTurn {
		words := strings.Fields(request.Entries[prompt].Text)
		return model.Script{Title: strings.Join(words[:min(len(words), 6)], " ")}
	}
	if d.visits[request.Session] == nil {
		d.visits[request.Session] = &visit{}
	}
	visit := d.visits[request.Session]
	if visit.story == nil || visit.prompt != prompt {
		visit.prompt, visit.story = prompt, d.choose(visit, request.Planning())
	}
	steps := visit.story(model.Request{Entries: request.Entries[prompt:]})
	for i := range steps {
		steps[i].PaceMs = int(d.pace.Milliseconds())
		steps[i].Usage = &model.Usage{Input: 600, CacheRead: 12_000 + 400*len(request.Entries), Output: 180}
		steps[i].Limit = &model.Limit{UsedPercent: 12, ResetsAt: time.Now().Add(3 * time.Hour).Unix()}
	}
	return model.Script{Steps: steps}
}

func (d *director) choose(visit *visit, planning bool) story {
	if visit.bug != nil && d.fixed(visit.bug) {
		visit.bug = nil
		return sumUp
	}
	for range bugs {
		if visit.bug == nil {
			if next := &bugs[d.handedOut%len(bugs)]; !d.fixed(next) {
				visit.bug = next
			}
			d.handedOut++
		}
	}
	bug := visit.bug
	if bug == nil {
		return closing
	}
	fix := func(since model.Request) []model.Step { return bug.fix(since, d.fixed(bug)) }
	if planning {
		return func(since model.Request) []model.Step { return bug.plan(since, fix) }
	}
	return fix
}

func (d *director) fixed(bug *bug) bool {
	source, err := os.ReadFile(filepath.Join(d.project, bug.edit.Path))
	return err == nil && strings.Contains(string(source), bug.edit.New)
}
