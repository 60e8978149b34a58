// Package imports takes the harnesses' own history into threads, and lends a thread's session to the user's terminal.
package imports

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"reins/app/agents"
	"reins/app/api"
	"reins/app/attachments"
	"reins/app/engine"
	"reins/app/projects"
	"reins/backends"
	"reins/store"
	"reins/thread"
)

const (
	mostFlaws    = 200
	publishEvery = 100 * time.Millisecond
)

// Importer is safe for concurrent use.
type Importer struct {
	Store       *store.Store
	Engine      *engine.Engine
	Agents      *agents.Registry
	Projects    *projects.Projects
	Attachments attachments.Shelf
	// Env returns the login shell's environment.
	Env func() []string
	// Changed is told of an import's progress. It must not block.
	Changed func(api.ImportReport)

	// reading holds a *sync.Mutex for each handle.
	reading sync.Map
	running sync.WaitGroup

	// mu covers report and cancel.
	mu     sync.Mutex
	report api.ImportReport
	cancel context.CancelFunc
}

// session is a transcript and the agent that resumes it.
type session struct {
	backends.Transcript
	agent string
}

// sessions lists every agent's, newest first, and each once: two agents may share a folder.
func (m *Importer) sessions() (found []session, flaws []backends.Flaw) {
	for _, agent := range m.Agents.List() {
		if history := agent.Traits.History; history != nil {
			transcripts, err := history.Transcripts(m.Env())
			if err != nil {
				flaws = append(flaws, backends.Flaw{Path: agent.Traits.Label, Cause: err.Error()})
			}
			for _, transcript := range transcripts {
				found = append(found, session{transcript, agent.Config.Name})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b session) int { return cmp.Compare(b.ModifiedAt, a.ModifiedAt) })
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(s session) bool {
		again := seen[s.Handle]
		seen[s.Handle] = true
		return again
	}), flaws
}

// Offers counts each agent's sessions that Reins has never seen.
func (m *Importer) Offers() ([]api.ImportOffer, error) {
	offers := []api.ImportOffer{}
	sessions, _ := m.sessions() // The import itself reports what cannot be read.
	for _, s := range sessions {
		source, err := m.Store.Source(s.Handle)
		if err != nil {
			return nil, err
		}
		if source.Thread != "" || source.Stamp != "" {
			continue
		}
		i := slices.IndexFunc(offers, func(offer api.ImportOffer) bool { return offer.Agent == s.agent })
		if i < 0 {
			i, offers = len(offers), append(offers, api.ImportOffer{Agent: s.agent})
		}
		offers[i].Sessions++
	}
	return offers, nil
}

// Start begins an import in the background, unless one is under way. It ends with ctx at the latest.
func (m *Importer) Start(ctx context.Context) api.ImportReport {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.report.Running() {
		ctx, m.cancel = context.WithCancel(ctx)
		m.report = api.ImportReport{Status: "running"}
		m.running.Go(func() { m.run(ctx) })
	}
	return m.report
}

// Report returns the latest import's.
func (m *Importer) Report() api.ImportReport {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.report
}

// Cancel stops the import, if one is under way.
func (m *Importer) Cancel() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.cancel != nil {
		m.cancel()
	}
}

// Wait returns once no import is under way.
func (m *Importer) Wait() { m.running.Wait() }

func (m *Importer) publish(report api.ImportReport) {
	m.mu.Lock()
	m.report = report
	m.mu.Unlock()
	m.Changed(report)
}

func (m *Importer) run(ctx context.Context) {
	m.Changed(m.Report())
	sessions, unlisted := m.sessions()
	t := &tally{ImportReport: api.ImportReport{Status: "running", Sessions: len(sessions), Failed: len(unlisted)}, flaws: unlisted, publish: m.publish}
	// Oldest first, so that a turn's usage goes to the session that spent it and not to a fork.
	for _, s := range slices.Backward(sessions) {
		t.progress()
		err := m.takeIn(ctx, s, t)
		if ctx.Err() != nil {
			break
		}
		if t.Done++; err != nil {
			t.Failed++
			t.flaws = append([]backends.Flaw{{Path: s.Path, Cause: thread.AsProblem(err).Error()}}, t.flaws...)
		}
	}
	if t.Status = "completed"; ctx.Err() != nil {
		t.Status = "cancelled"
	}
	t.Flaws = t.flaws[:min(len(t.flaws), mostFlaws)]
	t.MoreFlaws += len(t.flaws) - len(t.Flaws)
	m.publish(t.ImportReport)
}

// tally is the report of an import that is under way.
type tally struct {
	api.ImportReport
	flaws       []backends.Flaw
	publish     func(api.ImportReport)
	publishedAt time.Time
}

func (t *tally) progress() {
	if t.publish != nil && time.Since(t.publishedAt) >= publishEvery {
		t.publishedAt = time.Now()
		t.publish(t.ImportReport)
	}
}

// note lists a flaw. One that a file repeats more than a few times is only counted, so that it does not crowd out the others.
func (t *tally) note(flaw backends.Flaw) {
	repeats := 0
	for _, other := range t.flaws {
		if other == flaw {
			return
		} else if other.Path == flaw.Path && other.Cause == flaw.Cause {
			repeats++
		}
	}
	if repeats < 3 && len(t.flaws) < mostFlaws {
		t.flaws = append(t.flaws, flaw)
	} else {
		t.MoreFlaws++
	}
}
