package conformance

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestResume(t *testing.T) {
	apart(t, idleSessionResumes, sessionResumesAfterRestart, lostSessionIsRebuilt)
}

// plant plays a turn with a code word, signed thinking and a call, and returns the harness's session id.
func (s *scene) plant(th *rig.Thread) string {
	prompt := s.prompt(step{Think: "Worth keeping.", Shell: "cat notes.txt"}, step{Say: "I will say quince."})
	th.Complete("The code word is marzipan. " + prompt)
	return s.heard(prompt).Session
}

func (s *scene) wantResumed(th *rig.Thread, session string) {
	s.t.Helper()
	request := s.context(th)
	equal(s, "session", request.Session, session)
	s.wantHeard(request, "marzipan", true)
	s.want("the earlier reply as the model's own", slices.Contains(request.Texts(model.Assistant), "I will say quince."))
	equal(s, "notices", th.Load().Texts(thread.ItemNotice), nil)
}

func idleSessionResumes(s *scene) {
	s.Configure(rig.Config{IdleSeconds: 0.2})
	// The MCP server lives as long as the session, and holds the job's pipe open as long.
	job := s.newJob()
	s.setUp.server(s, append([]string{"sh", "-c", `if [ -p "$0" ] && [ "$PWD" = "${0%/*}" ]; then exec 3>"$0" 4<in; rm "$0"; fi; exec "$@"`, s.path("alive")}, mcpServer(s.path("started"))...))
	s.Serve()
	th := s.thread(thread.ModeAsk)
	prompt := s.prompt(step{Say: "I will say quince."})
	th.Send("The code word is marzipan. " + prompt)
	job.waitForStart()
	th.Finish(thread.TurnCompleted)
	job.waitForEnd()
	s.wantResumed(th, s.heard(prompt).Session)
}

func sessionResumesAfterRestart(s *scene) {
	s.Serve()
	th := s.thread(thread.ModeAsk)
	session := s.plant(th)
	s.asked(th, create("made"), thread.Answer{Accept: true, Scope: thread.ScopeThread})
	before := th.Load()
	s.Restart()

	th = s.shown(s.Watch(th.ID))
	equal(s, "items", th.Load().Items, before.Items)
	s.wantResumed(th, session)
	equal(s, "input tokens", th.Load().State.Usage.Input, before.State.Usage.Input+100)
	s.wantEnd(s.unasked(th, create("made")), thread.OutcomeOK, thread.ByRule)
	s.wantEnd(s.asked(th, create("other"), deny), thread.OutcomeDenied, thread.ByUser)
}

func lostSessionIsRebuilt(s *scene) {
	s.Serve()
	th := s.thread(thread.ModeAsk)
	lost := s.plant(th)
	s.Stop()
	s.Must(os.RemoveAll(filepath.Join(s.Home, s.sessions)))
	s.Serve()

	th = s.shown(s.Watch(th.ID))
	request := s.context(th)
	s.want("a new session", request.Session != lost)
	s.wantHeard(request, "marzipan", true)
	s.wantHeard(request, "quince", true)
	view := th.Load()
	only(s, "notice", view.Of(thread.ItemNotice))
	equal(s, "errors", len(view.Of(thread.ItemError)), 0)
	equal(s, "times that the history is told", strings.Count(strings.Join(s.context(th).Texts(model.User), ""), "marzipan"), 1)
}
