package hazards

import (
	"database/sql"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"reins/app/api"
	"reins/app/config"
	"reins/tests/rig"
	"reins/thread"
)

// waitUntilSaved looks into the database, since asking the server would make it save.
func (s *scene) waitUntilSaved(text string) {
	s.t.Helper()
	db, err := sql.Open("sqlite", "file:"+config.Home(s.ReinsHome).Database()+"?mode=ro&_pragma=busy_timeout(60000)")
	s.Must(err)
	defer func() { _ = db.Close() }()
	for ctx, saved := s.Context(), false; !saved; time.Sleep(50 * time.Millisecond) {
		s.Must(db.QueryRowContext(ctx, "SELECT count(*) > 0 FROM items WHERE data ->> 'text' = ?", text).Scan(&saved))
	}
}

func TestKilledServerLeavesFiveTurnsInterrupted(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		never, tool := s.Model.NewGate().Here(), s.newLifeline()
		turns := []struct {
			mode   thread.Mode
			text   string
			step   step
			resume bool
			th     *rig.Thread
		}{
			{mode: thread.ModeAsk, text: "The first of five ", resume: true},
			{mode: thread.ModePlan, text: "The second of five "},
			{mode: thread.ModeAsk, text: "The third of five "},
			{mode: thread.ModeFull, text: "Running a tool.", step: step{Shell: tool.command()}, resume: true},
			{mode: thread.ModeAsk, text: "Asking for leave.", step: step{Shell: "touch made"}},
		}
		for i := range turns {
			turn := &turns[i]
			if turn.step.Say = turn.text; turn.step.Shell == "" {
				turn.step.Say += never + "and the rest."
			}
			turn.th = s.thread(turn.mode)
			turn.th.Send("The code word is marzipan. " + s.prompt(turn.step, done))
		}
		for _, turn := range turns {
			s.waitUntilSaved(turn.text)
		}
		tool.waitForStart(1)
		turns[4].th.Request(thread.RequestApproval)
		s.Kill()
		s.serve()
		tool.waitForEnd("after the restart")

		for _, listed := range rig.Call(s.Rig, api.ThreadsList, api.ListParams{}).Threads {
			rig.Equal(s.Rig, "status in the list", listed.Status, thread.StatusInterrupted)
		}
		for _, turn := range turns {
			th := s.Watch(turn.th.ID)
			view := s.wantAtRest(th, thread.StatusInterrupted)
			rig.Equal(s.Rig, "the turn", rig.Only(s.Rig, "turn", view.Turns).Status, thread.TurnInterrupted)
			rig.Equal(s.Rig, "partial text", view.Texts(thread.ItemAssistant), []string{turn.text})
			th.Stop()
			if turn.resume {
				s.Want("the code word in the resumed context", s.carryOn(th).Has("marzipan"))
			}
			s.archive(th)
		}
		rig.Equal(s.Rig, "archived threads", len(rig.Call(s.Rig, api.ThreadsList, api.ListParams{Archived: new(true)}).Threads), 5)
		s.wantNothingMade()
	})
}
