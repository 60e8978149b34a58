package native

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestGuidanceReachesTheModel(t *testing.T) {
	s := start(t, stage.OnMessages)
	s.WriteFiles(s.Project, files{
		"AGENTS.md": "ROOT-RULE", "CLAUDE.md": "@AGENTS.md\n", "web/AGENTS.md": "WEB-RULE", "web/a.txt": "a", "web/b.txt": "b",
		".claude/commands/fix.md": "Repair issue $1. $2",
	})
	s.WriteFiles(s.Home, files{".config/reins/AGENTS.md": "MY-RULE", ".agents/skills/.keep": "", "store/pdf/SKILL.md": "---\ndescription: Fills forms\n---\nSKILL-BODY"})
	s.Must(os.Symlink(filepath.Join(s.Home, "store/pdf"), filepath.Join(s.Home, ".agents/skills/pdf")))
	th := s.thread(thread.ModeAsk)

	first := s.play(th)
	for text, want := range map[string]bool{"MY-RULE": true, "ROOT-RULE": true, "Fills forms": true, "WEB-RULE": false, "SKILL-BODY": false} {
		s.wantHeard(first, text, want)
	}
	// In this mode a read outside the workspace would wait for an answer.
	last := s.play(th, step{Read: "web/a.txt"}, step{Read: "web/b.txt"}, use("read", map[string]any{"path": "~/.agents/skills/pdf/SKILL.md"}))
	s.wantHeard(last, "SKILL-BODY", true)
	for _, text := range []string{"ROOT-RULE", "WEB-RULE"} {
		rig.Equal(s.Rig, "how often "+text+" is sent", strings.Count(strings.Join(last.Texts(model.User), ""), text), 1)
	}

	prompt := s.prompt(done)
	th.Complete(`/fix 7 "` + prompt + `"`)
	s.wantHeard(s.heard(prompt), "Repair issue 7.", true)
}

func TestASecretSurvivesAnEditAroundIt(t *testing.T) {
	s := start(t, stage.OnMessages)
	const secret = "Tr0ub4" + "dor&3"
	s.WriteFiles(s.Project, files{".env": "PORT=1\r\nDB_PASSWORD=" + secret + "\r\n"})
	const mark = `{{quote:(\[redacted:\S+\])}}`
	last := s.play(s.thread(thread.ModeFull), step{Read: ".env"},
		step{Tool: &model.Tool{Name: "write", Raw: `{"path": "copy.txt", "content": "` + mark + `"}`}},
		step{Tool: &model.Tool{Name: "edit", Raw: `{"path": ".env", "old_text": "DB_PASSWORD=` + mark + `", "new_text": "PG_PASSWORD=` + mark + `"}`}})

	s.wantHeard(last, "Tr0ub4", false)
	s.wantIn("the result of copying the mark", last.Texts(model.Result)[1], "is a redaction mark")
	rig.Equal(s.Rig, "the file", s.ReadFile(s.Project, ".env"), "PORT=1\r\nPG_PASSWORD="+secret+"\r\n")
}

func TestFetchAsksBeforeThisMachineEvenInFullMode(t *testing.T) {
	s := start(t, stage.OnMessages)
	var reached atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer other.Close()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/away" {
			http.Redirect(w, r, other.URL, http.StatusFound)
			return
		}
		fmt.Fprint(w, "<h1>Manual</h1>")
	}))
	defer site.Close()

	th := s.thread(thread.ModeFull)
	prompt := s.prompt(use("fetch", map[string]any{"url": site.URL}), use("fetch", map[string]any{"url": site.URL + "/away"}), done)
	th.Send(prompt)
	for i, answer := range []thread.Answer{allow, deny} {
		request := th.Request(thread.RequestApproval)
		rig.Equal(s.Rig, "what is asked about", request.Approval.Call.URL, []string{site.URL, other.URL}[i])
		s.wantIn("the reason", request.Approval.Reason, "on this machine")
		th.Answer(request, answer)
	}
	var outcomes []thread.Outcome
	for _, call := range th.Finish(thread.TurnCompleted).Calls() {
		outcomes = append(outcomes, call.Outcome)
	}
	rig.Equal(s.Rig, "the outcomes", outcomes, []thread.Outcome{thread.OutcomeOK, thread.OutcomeOK, thread.OutcomeDenied})
	rig.Equal(s.Rig, "requests to the refused server", reached.Load(), 0)
	s.wantHeard(s.heard(prompt), "# Manual", true)
}
