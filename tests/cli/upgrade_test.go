package cli

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/app/client"
	"reins/app/config"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

const older, newer = "0.9.0", "0.10.0"

// upgrade is a stage on which the older version serves.
type upgrade struct {
	*rig.Rig
	t        *testing.T
	old, new string
}

func TestUpgrade(t *testing.T) {
	t.Parallel()
	builder := rig.New(t)
	oldProgram, newProgram := builder.BuildVersion(older), builder.BuildVersion(newer)
	start := func(t *testing.T, flags ...string) upgrade {
		t.Parallel()
		u := upgrade{rig.New(t), t, oldProgram, newProgram}
		serve := u.CommandOf(u.old, append([]string{"serve"}, flags...)...)
		stdout, err := serve.StdoutPipe()
		u.Must(err)
		u.Must(serve.Start())
		t.Cleanup(func() { _, _ = u.Command("stop").Run(), serve.Wait() })
		_, err = bufio.NewReader(stdout).ReadString('\n')
		u.Must(err)
		return u
	}

	t.Run("an idle server makes way at its address, and an older client changes nothing", func(t *testing.T) {
		u := start(t, "--background")
		before, _ := client.Find(config.Home(u.ReinsHome))
		rig.Equal(u.Rig, "the note", expect(t, u.RunOf(u.new, "threads", "--json"), 0).Stderr, "")
		after, _ := client.Find(config.Home(u.ReinsHome))
		rig.Equal(u.Rig, "the address", after, before)
		// The keys are the old server's, since the command hands a server none.
		u.call(func(c *client.Client) { u.send(c, model.Step{Say: "Still paid for."}) })
		u.await("the reply", func() bool { return strings.Contains(u.RunOf(u.new, "search", "paid").Stdout, "Still") })
		expect(t, u.RunOf(u.old, "threads"), 0, "This is Reins "+older+", and the server is the newer "+newer)
		rig.Equal(u.Rig, "the server", u.version(), newer)
	})

	t.Run("clients that race all get served", func(t *testing.T) {
		u := start(t, "--background")
		var waits []func() rig.Output
		for _, program := range []string{u.new, u.new, u.old, u.new, u.old, u.new} {
			waits = append(waits, u.Start(u.CommandOf(program, "threads")))
		}
		for _, wait := range waits {
			expect(t, wait(), 0)
		}
		expect(t, u.RunOf(u.new, "threads"), 0)
		u.await("the newer server", func() bool { return u.version() == newer })
	})

	t.Run("a server in the foreground stays", func(t *testing.T) {
		u := start(t)
		expect(t, u.RunOf(u.new, "threads"), 0, "still Reins "+older, "Restart it to use "+newer)
		rig.Equal(u.Rig, "the server", u.version(), older)
	})

	t.Run("a server whose successor was uninstalled stays", func(t *testing.T) {
		u := start(t, "--background")
		gone := filepath.Join(u.Root, "reins")
		u.Must(os.Link(u.new, gone))
		u.call(func(*client.Client) {
			expect(t, u.RunOf(gone, "threads"), 0, "still Reins "+older)
			u.Must(os.Remove(gone))
		})
		u.stays()
	})

	for name, occupy := range occupations {
		t.Run("a server stays for "+name+", and then makes way by itself", func(t *testing.T) {
			u := start(t, "--background")
			var end func()
			u.call(func(c *client.Client) { end = occupy(u, c) })
			expect(t, u.RunOf(u.new, "threads"), 0, "still Reins "+older, newer+" takes over")
			u.stays()
			end()
			u.await("the newer server", func() bool { return u.version() == newer })
			for _, listed := range linesOf(t, u.RunOf(u.new, "threads", "--json")) {
				rig.Equal(u.Rig, "the thread's status", listed.Status, "idle")
			}
		})
	}
}

// occupations each make the server busy, and return what ends that.
var occupations = map[string]func(upgrade, *client.Client) func(){
	"a running turn": func(u upgrade, c *client.Client) func() {
		gate := u.Model.NewGate()
		u.send(c, model.Step{Gate: gate.Name, Say: "Done."})
		u.Reach(gate)
		return gate.Release
	},
	"a waiting turn": func(u upgrade, c *client.Client) func() {
		id := u.send(c, model.Step{Shell: "touch made"}, model.Step{Say: "Done."})
		request := u.watch(c, id, func(v rig.View) bool { return len(v.State.Requests) > 0 }).State.Requests[0]
		return func() {
			u.call(func(c *client.Client) {
				must(u, c, api.RequestAnswer, api.AnswerParams{Thread: id, Request: request.ID, Answer: thread.Answer{Accept: true}})
			})
		}
	},
	"a background task": func(u upgrade, c *client.Client) func() {
		id := u.send(c, model.Step{Shell: "tail -f notes.txt", Background: true}, model.Step{Say: "Started."}, model.Step{Say: "Ended."})
		task := u.watch(c, id, func(v rig.View) bool { return len(v.State.Tasks) > 0 && rig.Said("Started.")(v) }).State.Tasks[0]
		return func() {
			u.call(func(c *client.Client) { must(u, c, api.TaskStop, api.TaskRef{Thread: id, Task: task.ID}) })
		}
	},
	"a shell at its prompt": func(u upgrade, c *client.Client) func() {
		id := must(u, c, api.TerminalOpen, api.TerminalOpenParams{Thread: u.create(c), Size: api.TerminalSize{Cols: 80, Rows: 24}})
		return func() {
			u.call(func(c *client.Client) { must(u, c, api.TerminalClose, api.TerminalRef{Terminal: id}) })
		}
	},
	"another command": func(u upgrade, _ *client.Client) func() {
		c, err := client.Connect(u.Context(), config.Home(u.ReinsHome))
		u.Must(err)
		return c.Close
	},
}

func must[P, R any](u upgrade, c *client.Client, method api.Method[P, R], params P) R {
	u.t.Helper()
	result, err := client.Call(u.Context(), c, method, params)
	u.Must(err)
	return result
}

// call connects for no longer than it must, since a client keeps the server.
func (u upgrade) call(use func(*client.Client)) {
	c, err := client.Connect(u.Context(), config.Home(u.ReinsHome))
	u.Must(err)
	defer c.Close()
	use(c)
}

func (u upgrade) create(c *client.Client) string {
	project := must(u, c, api.ProjectAdd, api.PathParams{Path: u.Project})
	return must(u, c, api.ThreadCreate, api.CreateParams{Project: project.ID, Settings: thread.Settings{Backend: "native"}}).ID
}

func (u upgrade) send(c *client.Client, steps ...model.Step) (id string) {
	id = u.create(c)
	must(u, c, api.ThreadSend, api.SendParams{Thread: id, Text: u.Model.Script(steps...)})
	return id
}

func (u upgrade) watch(c *client.Client, id string, met func(rig.View) bool) (view rig.View) {
	must(u, c, api.ThreadSubscribe, api.ThreadRef{Thread: id})
	for ctx := u.Context(); !met(view); {
		select {
		case frame := <-c.Pushes():
			u.Must(view.Apply(*frame.Change))
		case <-ctx.Done():
			u.t.Fatalf("gave up waiting for the thread:\n%s", view)
		}
	}
	return view
}

// version is empty between two servers.
func (u upgrade) version() string {
	c, err := client.Connect(u.Context(), config.Home(u.ReinsHome))
	if err != nil {
		return ""
	}
	defer c.Close()
	return c.Version
}

func (u upgrade) await(what string, met func() bool) {
	u.t.Helper()
	for ctx := u.Context(); !met(); time.Sleep(100 * time.Millisecond) {
		if ctx.Err() != nil {
			u.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// stays leaves the server alone for longer than it takes to see that it is idle.
func (u upgrade) stays() {
	u.t.Helper()
	time.Sleep(1200 * time.Millisecond)
	rig.Equal(u.Rig, "the server", u.version(), older)
}
