package providers

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

// endpointOf contacts nobody, so it may be asked about any address.
func endpointOf(t *testing.T, r *Registry, name string, env ...string) (llm.Endpoint, error) {
	s, err := r.sourceNamed(env, name)
	if err != nil {
		return llm.Endpoint{}, err
	}
	return r.endpoint(t.Context(), s)
}

func TestWhereAKeyOfTheEnvironmentGoes(t *testing.T) {
	usual, beside := "OPENAI_API_KEY="+key+"\r", "OPENAI_BASE_URL=https://gateway.invalid/v1/"
	for _, test := range []struct {
		fields       string
		env          []string
		address, key string
	}{
		{``, []string{usual}, "https://api.openai.com/v1", key},
		{``, []string{usual, beside}, "https://gateway.invalid/v1", key},
		{`, "baseUrl": "https://gateway.invalid/v1"`, []string{usual, beside}, "https://gateway.invalid/v1", key},
		{`, "baseUrl": "https://other.invalid/v1/responses"`, []string{usual, beside}, "https://other.invalid/v1", ""},
		{`, "baseUrl": "https://other.invalid", "keyEnv": "MINE"`, []string{"MINE=" + key, beside}, "https://other.invalid", key},
		{`, "keyEnv": "MINE"`, []string{"MINE=" + key, beside}, "https://api.openai.com/v1", key},
	} {
		r := open(t, `{"providers": [{"name": "p", "kind": "openai"`+test.fields+`}]}`)
		if got, err := endpointOf(t, r, "p", test.env...); err != nil || got != (llm.Endpoint{BaseURL: test.address, Key: test.key}) {
			t.Errorf("%s with %q: got %+v, %v", test.fields, test.env, got, err)
		}
	}
}

func TestKeyNeverCrossesTheInternetInClear(t *testing.T) {
	for host, fit := range map[string]bool{
		"localhost:1": true, "[::1]": true, "192.168.1.9": true, "100.101.1.1": true, "gpu-box": true, "gpu.local": true,
		"example.invalid": false, "203.0.113.7": false, "3405803783": false, "localhost.example.invalid": false, "[2001:db8::1]": false,
	} {
		r := open(t, `{}`)
		_, fromEnv := endpointOf(t, r, "anthropic", "ANTHROPIC_API_KEY="+key, "ANTHROPIC_BASE_URL=http://"+host)
		saving := r.Save(t.Context(), backends.ProviderDraft{Key: key, Config: backends.Provider{Name: "p", Kind: compatible, BaseURL: "http://" + host}})
		if (fromEnv == nil) != fit || (saving == nil) != fit {
			t.Errorf("%s: got %v and %v", host, fromEnv, saving)
		}
	}
}

func TestSavedKeyStaysWithItsAddress(t *testing.T) {
	r, p := open(t, `{}`), backends.Provider{Name: "anthropic", Kind: anthropic}
	must(t, r.Save(t.Context(), backends.ProviderDraft{Config: p, New: true, Key: " " + key + "\n"}))
	r = restart(t, r)
	env := []string{"ANTHROPIC_BASE_URL=https://elsewhere.invalid", "ANTHROPIC_API_KEY=another-made-up-key"}
	if got, _ := endpointOf(t, r, p.Name, env...); got != (llm.Endpoint{BaseURL: "https://api.anthropic.com", Key: key}) {
		t.Errorf("got %+v", got)
	}
	wantProblem(t, r.Save(t.Context(), backends.ProviderDraft{Config: p, New: true}), thread.ProblemConflict, "already")

	p.BaseURL = "https://elsewhere.invalid"
	wantProblem(t, r.Save(t.Context(), backends.ProviderDraft{Config: p}), thread.ProblemInvalid, "Enter the key again")
	_, err := r.Try(t.Context(), nil, backends.ProviderDraft{Config: p})
	wantProblem(t, err, thread.ProblemInvalid, "Enter the key again")
	must(t, r.update(func(byHand *backends.ModelSetUp) { byHand.Providers[0] = p }))
	_, err = endpointOf(t, r, p.Name)
	wantProblem(t, err, thread.ProblemSignedOut, "address has changed")

	must(t, r.Save(t.Context(), backends.ProviderDraft{Config: p, ForgetKey: true}))
	if got, err := endpointOf(t, restart(t, r), p.Name); err != nil || got.Key != "" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestListFollowsNoRedirect(t *testing.T) {
	other := listen(t, func(http.ResponseWriter, *http.Request) { t.Error("the key went to another server") })
	address := listen(t, http.RedirectHandler(other, http.StatusTemporaryRedirect).ServeHTTP)
	resolve(t, open(t, `{}`), "anthropic/unlisted", "ANTHROPIC_API_KEY="+key, "ANTHROPIC_BASE_URL="+address)
}

func TestScrub(t *testing.T) {
	r := only(t, lmStudio, "http://unused.invalid", `, "keyEnv": "LOCAL_KEY"`)
	must(t, r.Save(t.Context(), backends.ProviderDraft{Key: key, Config: backends.Provider{Name: "q", Kind: openAI}}))
	kept := []string{"PATH=/opt/lm-studio/bin", "EMPTY="}
	env := append([]string{"LOCAL_KEY=lm-studio", "GEMINI_API_KEY=made-up-for-gemini", "COPY=made-up-for-gemini", "HEADER=Bearer " + key}, kept...)
	before := slices.Clone(env)
	if got := r.Scrub(env); !slices.Equal(got, kept) || !slices.Equal(env, before) {
		t.Errorf("got %q of %q", got, env)
	}
	if got := r.Keys(env); !slices.Equal(got, []string{"made-up-for-gemini", key}) {
		t.Errorf("got %q", got)
	}
}

func TestDamagedKeysFileIsNeitherQuotedNorOverwritten(t *testing.T) {
	r, damaged := only(t, compatible, "https://unused.invalid", ""), `{"p": `+key
	must(t, os.WriteFile(r.config.KeysFile, []byte(damaged), 0o600))
	_, err := r.Resolve(t.Context(), nil, "p/m")
	wantProblem(t, err, thread.ProblemInvalid, "keys.json` is damaged")
	wantProblem(t, r.Save(t.Context(), backends.ProviderDraft{Key: key, Config: backends.Provider{Name: "q", Kind: openAI}}), thread.ProblemInvalid, "damaged")
	if left, _ := os.ReadFile(r.config.KeysFile); string(left) != damaged {
		t.Errorf("the file holds %s", left)
	}
}

func TestBadSetUps(t *testing.T) {
	for words, p := range map[string]backends.Provider{
		"provider's name":   {Name: "a/b", Kind: openAI},
		"of the kind `olam": {Name: "p", Kind: "olama"},
		"cannot speak":      {Name: "p", Kind: openAI, API: "grpc"},
		"no usable address": {Name: "p", Kind: ollama, BaseURL: "localhost:11434"},
		"a password":        {Name: "p", Kind: compatible, BaseURL: "https://me:" + key + "@host.invalid"},
		"not the key":       {Name: "p", Kind: openAI, KeyEnv: key},
		"is negative":       {Name: "p", Kind: openAI, Models: []facts{{ID: "m", Window: -1}}},
	} {
		_, err := New(Config{SetUp: backends.ModelSetUp{Providers: []backends.Provider{p}}})
		wantProblem(t, err, thread.ProblemInvalid, words)
	}
	r := open(t, `{"fallbacks": ["a/b"]}`)
	wantProblem(t, r.Prefer("", []string{"gpt-5"}), thread.ProblemModel, "provider/model")
	if got := strings.Join(r.Fallbacks(), " "); got != "a/b" {
		t.Errorf("the fallbacks are %q", got)
	}
}
