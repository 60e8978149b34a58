package hazards

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// scene is one test on one harness, with a stage of its own.
type scene struct {
	*rig.Rig
	harness
	t      *testing.T
	config rig.Config
}

type (
	step  = model.Step
	files = map[string]string
)

var (
	done  = step{Say: "Done."}
	allow = thread.Answer{Accept: true}
)

// patientStart keeps a harness that is slow on a loaded machine from counting as hung.
const patientStart = 600

func onEveryHarness(t *testing.T, play func(*scene)) {
	t.Parallel()
	for _, h := range []harness{claude, codex} {
		t.Run(h.backend, func(t *testing.T) { play(newScene(t, h)) })
	}
}

func newScene(t *testing.T, h harness) *scene {
	t.Parallel()
	return &scene{Rig: rig.New(t), harness: h, t: t, config: rig.Config{StartSeconds: patientStart}}
}

func (s *scene) serve() {
	s.t.Helper()
	s.Configure(s.config)
	s.Serve()
}

// thread creates a thread with a title, so that no second harness is started to write one.
func (s *scene) thread(mode thread.Mode) *rig.Thread {
	s.t.Helper()
	th := s.NewThread(s.AddProject(s.Project), *s.settings(mode))
	s.rename(th, "A thread")
	return th
}

func (s *scene) settings(mode thread.Mode) *thread.Settings {
	return &thread.Settings{Backend: s.backend, Mode: mode}
}

func (s *scene) rename(th *rig.Thread, title string) {
	s.t.Helper()
	rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: &title})
}

func (s *scene) archive(th *rig.Thread) {
	s.t.Helper()
	rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Archived: new(true)})
}

// prompt registers the steps and returns a prompt that plays them.
func (s *scene) prompt(steps ...step) string { return s.Model.Script(steps...) }

// stream begins a turn whose reply stops after these words until the gate is released.
func (s *scene) stream(th *rig.Thread, words string) *model.Gate {
	s.t.Helper()
	gate := s.Model.NewGate()
	th.Send(s.prompt(step{Say: words + gate.Here() + "and the rest."}))
	th.Until("the first words", rig.Said(words))
	return gate
}

// carryOn checks that the next message is answered, and returns what the model got for it.
func (s *scene) carryOn(th *rig.Thread) model.Request {
	s.t.Helper()
	prompt := s.prompt(step{Say: "Carrying on."})
	replies := th.Complete(prompt).Texts(thread.ItemAssistant)
	rig.Equal(s.Rig, "the last reply", replies[max(0, len(replies)-1):], []string{"Carrying on."})
	return s.heardOnce(prompt)
}

// heardOnce checks that a prompt of one step was played once and is in the model's context once.
func (s *scene) heardOnce(prompt string) model.Request {
	s.t.Helper()
	request := rig.Only(s.Rig, "request for "+prompt, s.Model.Requests(prompt))
	rig.Equal(s.Rig, "copies of the prompt in the context", copies(request, prompt), 1)
	return request
}

func copies(request model.Request, text string) int {
	return strings.Count(strings.Join(request.Texts(model.User), "\n"), text)
}

// retry runs the failed turn again, to its end.
func (s *scene) retry(th *rig.Thread) rig.View {
	s.t.Helper()
	rig.Call(s.Rig, api.ThreadRetry, th.Ref)
	return th.FinishTurn(th.Until("the turn to run again", rig.View.Busy).LastTurn().Number, thread.TurnCompleted)
}

// wantAtRest checks that a new client finds the thread with that status and nothing left open.
func (s *scene) wantAtRest(th *rig.Thread, status thread.Status) rig.View {
	s.t.Helper()
	view := th.Load()
	state := view.State
	open := slices.ContainsFunc(view.Items, func(item thread.Item) bool { return item.Open() })
	if view.Thread.Status != status || open || len(state.Requests)+len(state.Tasks) > 0 || state.Stopping || state.StalledSince != 0 {
		s.t.Errorf("want the thread %s and at rest\n%s", status, view)
	}
	return view
}

// wantProblem checks that the thread shows one error, with a remedy and with each part in its text.
func (s *scene) wantProblem(view rig.View, code thread.ProblemCode, parts ...string) {
	s.t.Helper()
	problem := rig.Only(s.Rig, "error", view.Of(thread.ItemError)).Problem
	lacks := func(part string) bool { return !strings.Contains(problem.Error()+problem.Detail, part) }
	if problem.Code != code || problem.Remedy == "" || slices.ContainsFunc(parts, lacks) {
		s.t.Errorf("got %s, want the code %s, a remedy and %q", rig.JSON(problem), code, parts)
	}
}

// wantNothingMade checks that "touch made" never ran.
func (s *scene) wantNothingMade() {
	s.t.Helper()
	_, err := os.Stat(filepath.Join(s.Project, "made"))
	s.Want("the command not to have run", os.IsNotExist(err))
}

func await[T any](s *scene, what string, values <-chan T) (value T) {
	s.t.Helper()
	select {
	case value = <-values:
	case <-s.Context().Done():
		s.t.Fatalf("gave up waiting for %s", what)
	}
	return value
}

func testdata(name string) string {
	return filepath.Join(stage.Repository(), "tests", "hazards", "testdata", name)
}
