package hazards

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

// failThenRetry sends a prompt that fails with that problem, mends the cause and retries.
func (s *scene) failThenRetry(mend func(), code thread.ProblemCode, parts ...string) {
	s.t.Helper()
	s.serve()
	th, prompt := s.thread(thread.ModeAsk), s.prompt(done)
	th.Send(prompt)
	th.Finish(thread.TurnFailed)
	mend()
	th = s.Watch(th.ID)
	view := s.wantAtRest(th, thread.StatusFailed)
	s.wantProblem(view, code, append(parts, s.label)...)
	rig.Equal(s.Rig, "the kept prompt", view.Texts(thread.ItemUser), []string{prompt})

	s.retry(th)
	_, err := rig.Try(s.Rig, api.ThreadRetry, th.Ref)
	s.Want("a second Retry to be refused", thread.IsProblem(err, thread.ProblemConflict))
	s.heardOnce(prompt)
	view = s.wantAtRest(th, thread.StatusIdle)
	rig.Equal(s.Rig, "messages", view.Texts(thread.ItemUser), []string{prompt})
	rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"Done."})
	rig.Equal(s.Rig, "errors", view.Of(thread.ItemError), []thread.Item{})
}

func TestMissingHarnessIsExplainedAndRetried(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		program := filepath.Join(s.Bin, s.backend)
		s.Must(os.Rename(program, program+".away"))
		install := func() { s.Must(os.Rename(program+".away", program)) }
		s.failThenRetry(install, thread.ProblemMissing, "not installed", "npm install -g")
	})
}

func TestSignedOutHarnessIsExplainedAndRetried(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.failThenRetry(s.signOut(s), thread.ProblemSignedOut, "not signed in", s.signInCommand)
	})
}

func TestCrashAtLaunchIsExplainedAndRetried(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchWith(`printf '\033[31mlibc is too old\033[0m, sorry\n' >&2; exit 3`)
		s.failThenRetry(s.launchReal, thread.ProblemCrashed, "exit status 3", "libc is too old, sorry")
	})
}

func TestEndlessHandshakeIsExplainedAndRetriedAfterARestart(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchWith("cat >/dev/null")
		s.config.StartSeconds = 0.3
		s.failThenRetry(func() {
			s.Stop()
			s.launchReal()
			s.config.StartSeconds = patientStart
			s.serve()
		}, thread.ProblemHung, "did not answer within 300ms")
	})
}

func TestRefusedKeyIsExplainedAndRetried(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		th, prompt := s.thread(thread.ModeAsk), s.prompt(step{Fail: &model.Failure{Status: http.StatusUnauthorized}})
		th.Send(prompt)
		s.wantProblem(th.Finish(thread.TurnFailed), thread.ProblemSignedOut, s.label, s.signInCommand)
		refused := len(s.Model.Requests(prompt))

		_, err := s.Model.Register(model.Script{Marker: prompt, Steps: []step{done}})
		s.Must(err)
		view := s.retry(th)
		rig.Only(s.Rig, "request after Retry", s.Model.Requests(prompt)[refused:])
		rig.Equal(s.Rig, "messages", view.Texts(thread.ItemUser), []string{prompt})
		rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"Done."})
	})
}

func TestThreadAnswersAfterItsResumeHasFailed(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchReal()
		s.serve()
		th := s.thread(thread.ModeAsk)
		session := s.carryOn(th).Session
		s.Restart()
		th = s.Watch(th.ID)
		s.launchWith("exit 3")
		lost := s.prompt(done)
		th.Send(lost)
		s.wantProblem(th.Finish(thread.TurnFailed), thread.ProblemCrashed, "exit status 3")

		s.launchReal()
		request := s.carryOn(th)
		rig.Equal(s.Rig, "session", request.Session, session)
		rig.Equal(s.Rig, "copies of the failed message in the context", copies(request, lost), 1)
		rig.Equal(s.Rig, "copies a turn later", copies(s.carryOn(th), lost), 1)
	})
}
