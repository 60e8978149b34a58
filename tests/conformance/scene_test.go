package conformance

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// scene is one scenario on one harness, in a project folder of its own.
type scene struct {
	*rig.Rig
	harness
	t      *testing.T
	dir    string
	config rig.Config
}

type (
	scenario func(*scene)
	step     = model.Step
)

var (
	done  = step{Say: "Done."}
	allow = thread.Answer{Accept: true}
	deny  = thread.Answer{}
)

// create is a command that makes a file. Unlike touch, the policy does not take it for an edit.
func create(name string) string { return "truncate -s 0 " + name }

// together plays the scenarios on every harness, all on one server. A spare harness has a server of its own.
func together(t *testing.T, scenarios ...scenario) {
	t.Parallel()
	r, spare := rig.Start(t), rig.New(t)
	var serve sync.Once
	play(t, scenarios, func(sub *testing.T, h harness) *rig.Rig {
		if !h.spare {
			return r.For(sub)
		}
		serve.Do(func() {
			spare.Must(spare.Install(h.backend))
			spare.Serve()
		})
		return spare.For(sub)
	})
}

// apart plays the scenarios on every harness, each on a stage of its own where it calls Serve.
func apart(t *testing.T, scenarios ...scenario) {
	t.Parallel()
	play(t, scenarios, func(t *testing.T, h harness) *rig.Rig {
		r := rig.New(t)
		if h.spare {
			r.Must(r.Install(h.backend))
		}
		return r
	})
}

// spareScene is for a test of one spare harness, which calls Serve.
func spareScene(t *testing.T, h harness) *scene {
	t.Parallel()
	s := &scene{Rig: rig.New(t), harness: h, t: t}
	s.dir = s.Project
	s.Must(s.Install(h.backend))
	return s
}

func play(t *testing.T, scenarios []scenario, rigFor func(*testing.T, harness) *rig.Rig) {
	for _, run := range scenarios {
		isRun := func(other scenario) bool { return other.name() == run.name() }
		onEveryAPI, repeats := slices.ContainsFunc(wireScenarios, isRun), slices.ContainsFunc(repeatScenarios, isRun)
		for _, harness := range harnesses {
			if harness.wireOnly && !onEveryAPI || harness.spare && repeats && !*whole {
				continue
			}
			t.Run(run.name()+"/"+harness.name, func(t *testing.T) {
				t.Parallel()
				s := &scene{Rig: rigFor(t, harness), harness: harness, t: t}
				s.dir = s.newFolder()
				run(s)
			})
		}
	}
}

func (run scenario) name() string {
	return filepath.Ext(runtime.FuncForPC(reflect.ValueOf(run).Pointer()).Name())[1:]
}

func (s *scene) newFolder() string {
	dir, err := s.NewProject("project "+rand.Text()[:8], files{"notes.txt": stage.Notes})
	s.Must(err)
	return dir
}

// has reports whether the harness has a feature, and logs why if not.
func (s *scene) has(feature feature) bool {
	why, lacking := s.lacks[feature]
	if lacking {
		s.t.Logf("%s lacks %s: %s", s.name, feature, why)
	}
	return !lacking
}

// needs skips a scenario that is all about a feature which the harness lacks.
func (s *scene) needs(feature feature) {
	if !s.has(feature) {
		s.t.SkipNow()
	}
}

func (s *scene) rules() rulesSetUp {
	s.needs(ownRules)
	return s.setUp.(rulesSetUp)
}

func (s *scene) accounts() accountSetUp {
	s.needs(accountFolder)
	return s.setUp.(accountSetUp)
}

func (s *scene) project() thread.Project { return s.AddProject(s.dir) }

func (s *scene) settings(mode thread.Mode) thread.Settings {
	return thread.Settings{Backend: s.backend, Model: s.model, Mode: mode}
}

// thread has a title already, which spares it the second harness process that would make one up.
func (s *scene) thread(mode thread.Mode) *rig.Thread {
	s.t.Helper()
	th := s.untitled(mode)
	rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: new("A thread")})
	return th
}

func (s *scene) untitled(mode thread.Mode) *rig.Thread {
	s.t.Helper()
	return s.shown(s.NewThread(s.project(), s.settings(mode)))
}

// shown has the thread logged if the test fails.
func (s *scene) shown(th *rig.Thread) *rig.Thread {
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("the thread as last seen:\n%s", th.View)
		}
	})
	return th
}

// prompt registers the steps and returns a prompt that plays them.
func (s *scene) prompt(steps ...step) string { return s.Model.Script(steps...) }

// context plays one more turn and returns what the model got for it.
func (s *scene) context(th *rig.Thread) model.Request {
	s.t.Helper()
	prompt := s.prompt(done)
	th.Complete(prompt)
	return s.Heard(prompt)
}

// path resolves a name in the project.
func (s *scene) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func (s *scene) wantFile(name string, want bool) {
	s.t.Helper()
	_, err := os.Stat(s.path(name))
	rig.Equal(s.Rig, "whether "+name+" exists", err == nil, want)
}

// wantEnd checks how a call went and who decided it.
func (s *scene) wantEnd(call thread.ToolCall, outcome thread.Outcome, by thread.Decider) {
	s.t.Helper()
	if call.Outcome != outcome || call.DecidedBy != by {
		s.t.Errorf("%q is %s by %q, want %s by %q", call.Title, call.Outcome, call.DecidedBy, outcome, by)
	}
}

// call returns the newest call whose title holds the text.
func (s *scene) call(view rig.View, title string) thread.ToolCall {
	s.t.Helper()
	for _, call := range slices.Backward(view.Calls()) {
		if strings.Contains(call.Title, title) {
			return call
		}
	}
	s.t.Fatalf("no call has %q in its title", title)
	return thread.ToolCall{}
}
