package native

import (
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// scene is a stage on which threads use one of the built-in agent's models.
type scene struct {
	*rig.Rig
	t     *testing.T
	model string
}

type (
	step  = model.Step
	files = map[string]string
)

var (
	done  = step{Say: "Done."}
	allow = thread.Answer{Accept: true}
	deny  = thread.Answer{}

	// everyAPI has a model on each API.
	everyAPI = []string{stage.OnMessages, stage.OnResponses, stage.OnChat}
)

// prepare sets up a scene and leaves it to the test to change it and call Serve. It makes the test parallel.
func prepare(t *testing.T, model string) *scene {
	t.Helper()
	t.Parallel()
	return &scene{Rig: rig.New(t), t: t, model: model}
}

// start sets up a scene and serves on it. It makes the test parallel.
func start(t *testing.T, model string) *scene {
	t.Helper()
	s := prepare(t, model)
	s.Serve()
	return s
}

// onEach plays a scenario once for each model, on a scene of its own where it calls Serve.
func onEach(t *testing.T, models []string, scenario func(*scene)) {
	t.Parallel()
	for _, model := range models {
		t.Run(strings.ReplaceAll(model, "/", "_"), func(t *testing.T) { scenario(prepare(t, model)) })
	}
}

// use is a step that calls a tool by its name.
func use(name string, input map[string]any) step {
	return step{Tool: &model.Tool{Name: name, Raw: rig.JSON(input)}}
}

func (s *scene) settings(mode thread.Mode) thread.Settings {
	return thread.Settings{Backend: "native", Model: s.model, Mode: mode}
}

// thread works in the stage's project. It has a title already, so every request is for a turn or a summary.
func (s *scene) thread(mode thread.Mode) *rig.Thread {
	s.t.Helper()
	th := s.NewThread(s.AddProject(s.Project), s.settings(mode))
	rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: new("A thread")})
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("the thread as last seen:\n%.20000s", th.View)
		}
	})
	return th
}

// prompt registers the steps and returns a prompt that plays them.
func (s *scene) prompt(steps ...step) string { return s.Model.Script(steps...) }

// script is prompt for a script with options.
func (s *scene) script(script model.Script) string {
	s.t.Helper()
	marker, err := s.Model.Register(script)
	s.Must(err)
	return marker
}

func (s *scene) heard(prompt string) model.Request {
	s.t.Helper()
	return s.Heard(prompt)
}

// play completes a turn of those steps and then done, and returns the last request of it.
func (s *scene) play(th *rig.Thread, steps ...step) model.Request {
	s.t.Helper()
	prompt := s.prompt(append(slices.Clip(steps), done)...)
	th.Complete(prompt)
	return s.heard(prompt)
}

func (s *scene) wantHeard(request model.Request, text string, want bool) {
	s.t.Helper()
	s.WantHeard(request, text, want)
}

func (s *scene) wantIn(what, text, part string) {
	s.t.Helper()
	s.WantIn(what, text, part)
}
