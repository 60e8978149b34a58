package native

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"reins/app/api"
	"reins/backends"
	"reins/backends/proc"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
)

func TestTheEnvironmentAloneSetsUpAProvider(t *testing.T) {
	s := prepare(t, "")
	s.WriteFiles(s.ReinsHome, files{"config.json": "{}"})
	s.wantIn("the doctor's report", s.Run("doctor").Stdout, "anthropic/claude-sonnet-4-6 by default (API key for anthropic)")

	s.Env = proc.Unsetenv(s.Env, "ANTHROPIC_API_KEY")
	s.Serve()
	s.wantIn("a run with no key", s.Run("run", "--backend", "native", "Hello").Stderr, "No model provider is set up")

	s.Env = append(s.Env, "OPENAI_API_KEY=made-up-for-this-run", "OPENAI_BASE_URL="+s.Model.URL+"/v1")
	prompt := s.prompt(done)
	s.wantIn("the reply", s.Run("run", "--backend", "native", prompt).Stdout, "Done.")
	heard := s.heard(prompt)
	s.Want("the run's own key, on Responses", heard.Key == "made-up-for-this-run" && heard.API == model.Responses)
}

func TestTestingAProviderNamesTheCause(t *testing.T) {
	s := start(t, stage.OnChat)
	refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, `{"error": {"message": "Wrong: `+r.Header.Get("Authorization")+`"}}`, http.StatusUnauthorized)
	}))
	defer refusing.Close()
	gone := httptest.NewServer(http.NotFoundHandler())
	gone.Close()
	for address, cause := range map[string]string{refusing.URL: "does not accept the key", gone.URL: "Nothing answers", s.Model.URL: "often ends in `/v1`"} {
		provider := backends.Provider{Name: "new", Kind: "compatible", BaseURL: address, Models: []backends.ModelFacts{{ID: "m"}}}
		_, err := rig.Try(s.Rig, api.ProviderTest, backends.ProviderDraft{Config: provider, Key: "made-up-and-wrong"})
		s.wantIn("the problem", rig.JSON(err), cause)
		s.Want("no key in "+rig.JSON(err), !strings.Contains(rig.JSON(err), "made-up-and-wrong"))
	}
}
