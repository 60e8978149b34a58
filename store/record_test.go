package store

import (
	"testing"

	"reins/thread"
)

func TestTheOneHandleOfAnOlderRecordIsItsAgents(t *testing.T) {
	s, _ := seeded(t)
	check(s.Save(Batch{ThreadID: "t", Thread: &thread.Thread{ID: "t", Project: "p", Settings: thread.Settings{Backend: "one"}}}))
	check(s.change(`INSERT INTO records VALUES ('t', 0, '{"state":{},"handle":"kept"}')`))
	if sessions := must(s.Record("t")).Sessions; len(sessions) != 1 || sessions["one"].Handle != "kept" {
		t.Errorf("the sessions are %+v", sessions)
	}
}
