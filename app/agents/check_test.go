package agents

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"reins/app/api"
	"reins/app/config"
	"reins/app/environ"
	"reins/backends"
)

type counted struct {
	backends.Backend
	program string
	probes  *int
}

func (counted) Traits() backends.Traits { return backends.Traits{} }

func (c counted) Probe(context.Context, backends.Place) (backends.Info, error) {
	*c.probes++
	return backends.Info{Path: c.program, Version: strconv.Itoa(*c.probes)}, nil
}

func TestSlowHarnessIsAskedOnlyWhenNeeded(t *testing.T) {
	home, probes := config.Home(t.TempDir()), 0
	t.Setenv("HOME", string(home))
	program := filepath.Join(string(home), "program")
	if err := os.Mkdir(program, 0o700); err != nil {
		t.Fatal(err)
	}
	start := func() *Registry {
		r, err := New(Config{Home: home, Environ: environ.New(home), Changed: func([]api.Agent) {}, Kinds: []Kind{
			{Name: "quick", New: func(backends.Install) backends.Backend { return counted{probes: new(int)} }},
			{Name: "slow", Slow: true, New: func(backends.Install) backends.Backend { return counted{program: program, probes: &probes} }},
		}})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	for _, step := range []struct {
		what   string
		do     func(*Registry)
		probes int
	}{
		{"choosing the default", func(r *Registry) { r.Default(t.Context()) }, 0},
		{"the first start", func(r *Registry) { r.CheckOnce(t.Context()) }, 1},
		{"the next start", func(r *Registry) { r.CheckOnce(t.Context()) }, 1},
		{"checking again", func(r *Registry) { r.Refresh(t.Context()) }, 2},
		{"a start after an update", func(r *Registry) { _ = os.Chtimes(program, time.Time{}, time.Unix(1, 0)); r.CheckOnce(t.Context()) }, 3},
	} {
		if step.do(start()); probes != step.probes {
			t.Fatalf("after %s it was asked %d times, want %d", step.what, probes, step.probes)
		}
	}
}

func TestTheLastAnswerShowsUntilTheNewOneComes(t *testing.T) {
	home, probes := config.Home(t.TempDir()), 0
	t.Setenv("HOME", string(home))
	var shown []string
	start := func() *Registry {
		shown = nil
		r, err := New(Config{
			Home: home, Environ: environ.New(home),
			Changed: func(agents []api.Agent) { shown = append(shown, agents[0].Info.Version) },
			Kinds:   []Kind{{Name: "quick", New: func(backends.Install) backends.Backend { return counted{probes: &probes} }}},
		})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	for _, step := range []struct {
		what  string
		do    func(*Registry)
		shown []string
	}{
		{"the first start", func(r *Registry) { r.CheckOnce(t.Context()) }, []string{"1"}},
		{"the next start", func(r *Registry) { r.CheckOnce(t.Context()); r.CheckOnce(t.Context()) }, []string{"1", "2"}},
		{"choosing the default", func(r *Registry) { r.Default(t.Context()); r.CheckOnce(t.Context()) }, []string{"3"}},
	} {
		if step.do(start()); !slices.Equal(shown, step.shown) {
			t.Fatalf("%s showed the answers %v, want %v", step.what, shown, step.shown)
		}
	}
}
