package providers

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/backends"
	"reins/thread"
)

const key = "made-up-key-0123456789"

func TestMain(m *testing.M) {
	_ = os.Unsetenv("DBUS_SESSION_BUS_ADDRESS") // The developer's own keyring is not the tests'.
	m.Run()
}

// open returns a registry on a fresh data folder, with a set-up as config.json holds it.
func open(t *testing.T, setUp string) *Registry {
	t.Helper()
	var saved backends.ModelSetUp
	must(t, json.Unmarshal([]byte(setUp), &saved))
	r, err := New(Config{SetUp: saved, KeysFile: filepath.Join(t.TempDir(), "keys.json"), Update: func(change func(*backends.ModelSetUp)) error {
		change(&saved)
		return nil
	}})
	must(t, err)
	return r
}

// restart returns the registry of the next server on the same data folder.
func restart(t *testing.T, r *Registry) *Registry {
	config := r.config
	config.SetUp = *r.setUp.Load()
	next, err := New(config)
	must(t, err)
	return next
}

// only returns a registry with one provider, named "p".
func only(t *testing.T, kind, address, more string) *Registry {
	return open(t, `{"providers": [{"name": "p", "kind": "`+kind+`", "baseUrl": "`+address+`"`+more+`}]}`)
}

func listen(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// answer gives bodies by path, and 404 for the rest.
func answer(bodies map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if bodies[r.URL.Path] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, bodies[r.URL.Path])
	}
}

func resolve(t *testing.T, r *Registry, name string, env ...string) Choice {
	t.Helper()
	choice, err := r.Resolve(t.Context(), env, name)
	must(t, err)
	return choice
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantProblem(t *testing.T, err error, code thread.ProblemCode, words string) {
	t.Helper()
	if !thread.IsProblem(err, code) || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), key) {
		t.Errorf("got %v, want the problem %s with %q and no key", err, code, words)
	}
}
