package conformance

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/toolserver"
	"reins/backends"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestReinsOwnTools(t *testing.T) { apart(t, projectsHistoryIsInReach) }

var bearer = regexp.MustCompile(`Bearer [A-Z2-7]{26}`)

// projectsHistoryIsInReach plays in plan mode, behind a proxy, in an untrusted project, beside a server of the user's.
func projectsHistoryIsInReach(s *scene) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if "http://"+r.Host == s.Model.URL {
			(&httputil.ReverseProxy{Rewrite: func(*httputil.ProxyRequest) {}, Transport: &http.Transport{}}).ServeHTTP(w, r)
			return
		}
		if w.WriteHeader(http.StatusBadGateway); r.URL.Path == toolserver.Path {
			s.t.Errorf("the proxy was asked for %s", r.URL)
		}
	}))
	s.t.Cleanup(proxy.Close)
	s.Env = append(s.Env, "HTTP_PROXY="+proxy.URL, "HTTPS_PROXY="+proxy.URL)
	s.setUp.server(s, mcpServer(filepath.Join(s.Root, "started")))
	s.WriteFiles(s.dir, files{".claude/settings.json": "{" + claudeHook("Stop", "true") + "}", ".codex/config.toml": "model_verbosity = \"low\"\n"})
	s.Serve()
	say := func(dir, text string) string {
		th := s.NewThread(s.AddProject(dir), thread.Settings{Backend: "native", Model: stage.OnMessages})
		th.Complete(s.prompt(step{Say: text, Chunk: len(text)}))
		return th.ID
	}
	// It nearly fills one result, which a harness must not cut.
	said := "The quince needs \"two\"\tweeks, née <three>.\n" + strings.Repeat("It keeps well.\n", 800) + "Halfway." + strings.Repeat("It keeps well.\n", 800)
	sibling, foreign := say(s.dir, said), say(s.newFolder(), "A foreign quince.")

	th := s.thread(thread.ModePlan)
	server := toolserver.New("", s.Address.Token).Offer(s.t.Context(), backends.Options{}).Name
	use := func(name, input string, args ...any) step {
		if s.backend != "native" {
			name = "mcp__" + server + "__" + name
		}
		return step{Tool: &model.Tool{Name: name, Input: json.RawMessage(fmt.Sprintf(input, args...))}}
	}
	search, recall := use("search_history", `{"query":"quince"}`), use("recall", `{"thread":%q,"item":2}`, sibling)
	wantCall := func(view rig.View, name, title string) string {
		s.t.Helper()
		call := s.call(view, title)
		rig.Equal(s.Rig, "kind, name and title", []string{string(call.Kind), call.Name, call.Title}, []string{"other", name, title})
		s.wantEnd(call, thread.OutcomeOK, thread.ByMode)
		return call.Output
	}
	prompt := s.prompt(search, recall, use("recall", `{"thread":%q,"item":2}`, foreign), done)
	view := th.Complete(prompt)
	s.WantIn("what was found", wantCall(view, "search_history", `"quince"`), "thread "+sibling+" item 2 (assistant)")
	wantCall(view, "recall", "item 2 in thread "+sibling)
	s.wantEnd(s.call(view, foreign), thread.OutcomeFailed, thread.ByMode)
	heard := s.Heard(prompt)
	s.WantHeard(heard, "item 2 (assistant)", true)
	s.Want("the item exactly, or as a script printed it", heard.Has(said) || heard.Has(strings.Trim(strconv.Quote(said), `"`)))
	s.WantHeard(heard, "this project has no thread", true)
	s.WantHeard(heard, "foreign quince", false)

	s.Listen = "127.0.0.2:0"
	s.Restart()
	th = s.shown(s.Watch(th.ID))
	rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Settings: new(s.settings(thread.ModeAsk))})
	steps := []step{use("recall", `{"item":1}`), ping}
	if s.has(subagents) {
		steps = append(steps, step{Subagent: &model.Subagent{Description: "Look back", Steps: []step{use("search_history", `{"query":"weeks"}`), done}}})
	}
	prompt = s.prompt(append(steps, done)...)
	th.Send(prompt)
	th.Answer(th.Request(thread.RequestApproval), allow)
	th.Finish(thread.TurnCompleted)
	view = th.Load()
	s.WantHeard(s.Heard(prompt), "Halfway.", true)
	s.WantIn("what a resumed session recalled", wantCall(view, "recall", "item 1"), "Item 1 (user)")
	s.WantIn("the answer of the user's server", s.call(view, "demo/ping").Output, "pong")
	if s.has(subagents) {
		s.WantIn("what a subagent found", wantCall(view, "search_history", `"weeks"`), sibling)
	}
	for path, content := range s.contents(s.Home) {
		s.Want("no token in "+path, !bearer.MatchString(content))
	}
}
