// Package rig drives the real reins binary on a stage, as a client would.
//
//	r := rig.Start(t)
//	th := r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "claude"})
//	th.Send("Go on " + r.Model.Script(model.Step{Shell: "touch x"}, model.Step{Say: "Done."}))
//	th.Answer(th.Request(thread.RequestApproval), thread.Answer{Accept: true})
//	view := th.Finish(thread.TurnCompleted)
//
// The binary is $REINS_TEST_BINARY, or else is built once. Anything that goes wrong fails
// the test, as do a data race or a panic in the binary and a request that the model refused.
package rig

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/model"
	"reins/tests/stage"
	"reins/thread"
)

var patience = flag.Duration("patience", time.Minute, "how long the rig waits for an event")

// Rig is a stage and the server on it. Its methods are for the goroutine of its test.
type Rig struct {
	*stage.Stage
	*Server
	t testing.TB
}

// Config is the server's config.json.
type Config struct {
	Agents       []api.AgentConfig `json:"agents,omitempty"`
	IdleSeconds  float64           `json:"idleSeconds,omitempty"`
	StallSeconds float64           `json:"stallSeconds,omitempty"`
	StartSeconds float64           `json:"startSeconds,omitempty"`
	// Providers, DefaultModel and Retries replace the stage's own.
	Providers    []map[string]any `json:"providers,omitempty"`
	DefaultModel string           `json:"defaultModel,omitempty"`
	Fallbacks    []string         `json:"fallbacks,omitempty"`
	Retries      *int             `json:"retries,omitempty"`
	MCPServers   map[string]any   `json:"mcpServers,omitempty"`
}

// New sets up a stage and leaves it to the test to change it and call Serve.
func New(t testing.TB) *Rig {
	t.Helper()
	r := &Rig{Stage: stage.For(t), Server: &Server{}, t: t}
	// Race reports go to files, so that those of a server in the background are found too.
	races := filepath.Join(r.Root, "race")
	r.Env = append(r.Env, "GORACE=atexit_sleep_ms=0 log_path="+races)
	t.Cleanup(func() {
		r.shutDown()
		reports, _ := filepath.Glob(races + ".*")
		for _, report := range reports {
			t.Errorf("data race:\n%s", r.ReadFile(report))
		}
	})
	return r
}

// Start sets up a stage and serves on it.
func Start(t testing.TB) *Rig {
	t.Helper()
	r := New(t)
	r.Serve()
	return r
}

// For returns a rig on the same stage and server that reports to a subtest.
func (r *Rig) For(t testing.TB) *Rig { return &Rig{r.Stage, r.Server, t} }

// Must fails the test on an error.
func (r *Rig) Must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Context ends when the rig's patience does.
func (r *Rig) Context() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), *patience)
	r.t.Cleanup(cancel)
	return ctx
}

// Configure writes the configuration that the next server reads.
func (r *Rig) Configure(config Config) {
	r.t.Helper()
	var settings map[string]any
	r.Must(json.Unmarshal([]byte(JSON(config)), &settings))
	r.Must(r.Stage.Configure(settings))
}

// WriteFiles writes each content to its path below dir.
func (r *Rig) WriteFiles(dir string, files map[string]string) {
	r.t.Helper()
	r.Must(stage.WriteFiles(dir, files))
}

// ReadFile returns the content of the file whose path has these elements.
func (r *Rig) ReadFile(path ...string) string {
	r.t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	r.Must(err)
	return string(content)
}

// Reach waits until a reply of the model has come to the gate.
func (r *Rig) Reach(gate *model.Gate) {
	r.t.Helper()
	select {
	case <-gate.Reached():
	case <-r.Context().Done():
		r.t.Fatalf("no reply of the model reached %s", gate.Name)
	}
}

// Dial opens a connection that lasts until the test ends.
func (r *Rig) Dial() *client.Client { return r.DialFrom(r.Address.Thread) }

// DialFrom is Dial for a command that the agent of that thread has started.
func (r *Rig) DialFrom(threadID string) *client.Client {
	r.t.Helper()
	address := r.Address
	address.Thread = threadID
	c, err := client.Dial(r.Context(), address)
	r.Must(err)
	r.t.Cleanup(func() { c.Close() })
	return c
}

// Try calls a method of the server.
func Try[Params, Result any](r *Rig, method api.Method[Params, Result], params Params) (Result, error) {
	return client.Call(r.Context(), r.client, method, params)
}

// Call calls a method of the server, which must succeed.
func Call[Params, Result any](r *Rig, method api.Method[Params, Result], params Params) Result {
	r.t.Helper()
	result, err := Try(r, method, params)
	if err != nil {
		r.t.Fatalf("%s: %v", method, err)
	}
	return result
}

// AddProject adds a folder to the server.
func (r *Rig) AddProject(path string) thread.Project {
	r.t.Helper()
	return Call(r, api.ProjectAdd, api.PathParams{Path: path})
}

// Agent returns an agent once the server has checked it.
func (r *Rig) Agent(name string) api.Agent {
	r.t.Helper()
	c, ctx := r.Dial(), r.Context()
	_, err := client.Call(ctx, c, api.AppSubscribe, api.None{})
	r.Must(err)
	for {
		frame, ok := receive(ctx, c)
		if !ok {
			r.t.Fatalf("the agent %s was never checked", name)
		}
		agents := frame.App.Agents
		if frame.App.Snapshot != nil {
			agents = frame.App.Snapshot.Agents
		}
		if at := slices.IndexFunc(agents, func(a api.Agent) bool { return a.Config.Name == name && !a.Checking }); at >= 0 {
			return agents[at]
		}
	}
}

// receive returns the next push, or false if the socket is gone or ctx has ended.
func receive(ctx context.Context, c *client.Client) (api.Frame, bool) {
	select {
	case frame, open := <-c.Pushes():
		return frame, open
	case <-ctx.Done():
		return api.Frame{}, false
	}
}

func (r *Rig) checkForPanic(stderr string) {
	r.t.Helper()
	if strings.Contains(stderr, "panic") || strings.Contains(stderr, "fatal error:") {
		r.t.Errorf("reins panicked:\n%s", stderr)
	}
}
