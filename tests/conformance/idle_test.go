package conformance

import (
	"path/filepath"
	"slices"
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

func TestIdle(t *testing.T) {
	apart(t, idleSessionResumes, backgroundCommandOutlastsIdleLimit, backgroundSubagentOutlastsIdleLimit)
}

// serveImpatiently serves with a short idle limit and an MCP server, which lives as long as its session.
// In a folder with the file "watched", that server holds a job's pipes open.
func (s *scene) serveImpatiently() {
	s.config.IdleSeconds = 0.2
	s.Configure(s.config)
	watch := []string{"sh", "-c", `if rm watched 2>/dev/null; then exec 3>alive 4<in; fi; exec "$@"`, "sh"}
	s.setUp.server(s, append(watch, mcpServer(filepath.Join(s.Root, "started"))...))
	s.Serve()
}

// idleOut plays a turn in a new thread and returns when its session has been closed.
func (s *scene) idleOut(text string) *rig.Thread {
	th, session := s.thread(thread.ModeAsk), s.newJob()
	s.WriteFiles(s.dir, files{"watched": ""})
	th.Send(text)
	session.waitForStart()
	th.Finish(thread.TurnCompleted)
	session.waitForEnd()
	return th
}

// passIdleLimit returns once a session that fell idle later than all others has been closed.
func (s *scene) passIdleLimit() {
	other := *s
	other.dir = s.newFolder()
	other.idleOut(s.prompt(done))
}

func idleSessionResumes(s *scene) {
	s.serveImpatiently()
	prompt := s.prompt(step{Say: "I will say quince."})
	th := s.idleOut("The code word is marzipan. " + prompt)
	s.wantResumed(th, s.Heard(prompt).Session)
}

func backgroundCommandOutlastsIdleLimit(s *scene) {
	s.serveImpatiently()
	th, job := s.startBackgroundJob()
	s.passIdleLimit()
	s.wantLateOutput(th, job)
}

func backgroundSubagentOutlastsIdleLimit(s *scene) {
	s.serveImpatiently()
	th, job := s.startBackgroundSubagent(step{Say: report})
	s.passIdleLimit()
	s.Want("the subagent to show as active", new(th.Load().State).HasSubagents())
	job.finish()
	th.Until("the subagent's end", noTasks)
	s.Want("the subagent's report on its call", slices.ContainsFunc(th.Load().Calls(), func(call thread.ToolCall) bool {
		return call.Kind == thread.ToolAgent && call.Outcome == thread.OutcomeOK && call.Output == report
	}))
	s.passIdleLimit()
	s.wantReportOnce(th)
}
