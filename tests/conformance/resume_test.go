package conformance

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

func TestResume(t *testing.T) {
	apart(t, sessionResumesAfterRestart, hooksDoNotMisleadTheResume,
		deletedSessionIsRebuilt, emptiedSessionIsRebuilt, garbledSessionIsRebuilt, sessionOfAnotherFolderIsRebuilt)
}

// plant plays a turn with a code word, signed thinking and a call, and returns the harness's session id.
func (s *scene) plant(th *rig.Thread) string {
	prompt := s.prompt(step{Think: "Worth keeping.", Shell: "cat notes.txt"}, step{Say: "I will say quince."})
	th.Complete("The code word is marzipan. " + prompt)
	return s.Heard(prompt).Session
}

func (s *scene) wantResumed(th *rig.Thread, session string) {
	s.t.Helper()
	request := s.context(th)
	rig.Equal(s.Rig, "session", request.Session, session)
	s.WantHeard(request, "marzipan", true)
	s.Want("the earlier reply as the model's own", slices.Contains(request.Texts(model.Assistant), "I will say quince."))
	rig.Equal(s.Rig, "notices", th.Load().Texts(thread.ItemNotice), nil)
}

func sessionResumesAfterRestart(s *scene) {
	s.Serve()
	th := s.thread(thread.ModeAsk)
	session := s.plant(th)
	s.asked(th, create("made"), thread.Answer{Accept: true, Scope: thread.ScopeThread})
	before := th.Load()
	s.Restart()

	th = s.shown(s.Watch(th.ID))
	rig.Equal(s.Rig, "items", th.Load().Items, before.Items)
	s.wantResumed(th, session)
	rig.Equal(s.Rig, "input tokens", th.Load().State.Usage.Input, before.State.Usage.Input+100)
	s.wantEnd(s.unasked(th, create("made")), thread.OutcomeOK, thread.ByRule)
	s.wantEnd(s.asked(th, create("other"), deny), thread.OutcomeDenied, thread.ByUser)
}

func hooksDoNotMisleadTheResume(s *scene) {
	ran := filepath.Join(s.Root, "hook-ran")
	s.rules().startHook(s, "touch "+ran+`; echo '{"session_id": "00000000-0000-4000-8000-000000000000"}'`)
	s.Serve()
	th := s.thread(thread.ModeAsk)
	session := s.plant(th)
	for range 2 {
		s.Must(os.Remove(ran))
		s.Restart()
		th = s.shown(s.Watch(th.ID))
		s.wantResumed(th, session)
	}
}

func deletedSessionIsRebuilt(s *scene) { s.loseSession(os.Remove, "DELETE FROM journal") }

func emptiedSessionIsRebuilt(s *scene) {
	s.loseSession(func(path string) error { return os.Truncate(path, 0) }, "UPDATE journal SET data = ''")
}

func garbledSessionIsRebuilt(s *scene) {
	if s.garble != "" {
		s.loseSession(func(path string) error {
			if filepath.Ext(path) == ".db" {
				s.damage(path, s.garble)
			}
			return nil
		}, "")
		return
	}
	s.loseSession(func(path string) error { return os.WriteFile(path, []byte("{\"type\": \x00\xff\nnot JSON\n"), 0o600) },
		`UPDATE journal SET data = '{"type": not JSON' WHERE position % 2 = 0`)
}

// loseSession damages each of the harness's transcripts, or else runs the statement on its journal, while no session is open.
func (s *scene) loseSession(damage func(path string) error, statement string) {
	s.Serve()
	th := s.thread(thread.ModeAsk)
	lost := s.plant(th)
	s.Stop()
	if s.sessions == "" {
		s.damageJournal(statement)
	} else {
		for path := range s.contents(filepath.Join(s.Home, s.sessions)) {
			s.Must(damage(path))
		}
	}
	s.Serve()
	s.wantRebuilt(s.shown(s.Watch(th.ID)), lost)
}

func sessionOfAnotherFolderIsRebuilt(s *scene) {
	s.Serve()
	th := s.thread(thread.ModeAsk)
	lost := s.plant(th)
	dir := filepath.Join(s.Home, "moved")
	s.accounts().account(s, dir, stage.Key)
	rig.Call(s.Rig, api.AgentSave, api.AgentConfig{Name: s.backend, ConfigDir: dir})
	s.wantRebuilt(th, lost)
}

func (s *scene) wantRebuilt(th *rig.Thread, lost string) {
	s.t.Helper()
	request := s.context(th)
	s.Want("a new session", request.Session != lost)
	s.WantHeard(request, "marzipan", true)
	s.WantHeard(request, "quince", true)
	view := th.Load()
	s.Want("the marker of a rebuilt context", rig.Only(s.Rig, "marker", view.Of(thread.ItemHandoff)).Handoff.Rebuilt)
	rig.Equal(s.Rig, "errors", len(view.Of(thread.ItemError)), 0)
	rig.Equal(s.Rig, "times that the history is told", strings.Count(strings.Join(s.context(th).Texts(model.User), ""), "marzipan"), 1)
}
