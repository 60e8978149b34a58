package checkpoints

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"reins/app/config"
	"reins/app/engine"
	"reins/app/policy"
	"reins/backends"
	"reins/store"
	"reins/thread"
)

// world is a data folder with one thread, whose agent does only what the test tells it.
type world struct {
	testing.TB
	// root holds the user's home, the data folder and the workspace.
	root   string
	home   config.Home
	env    []string
	db     *store.Store
	store  *Store
	engine *engine.Engine
	thread thread.Thread
	agent  *agent
}

type files = map[string]string

func newWorld(t testing.TB) *world {
	root, err := filepath.EvalSymlinks(t.TempDir())
	w := &world{TB: t, root: root, home: config.Home(filepath.Join(root, "data")), agent: &agent{sent: make(chan struct{}, 8)}}
	w.must(err)
	w.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + root, "GIT_CONFIG_NOSYSTEM=1"}
	project := thread.Project{ID: "project", Path: filepath.Join(root, "a project")}
	w.must(os.Mkdir(project.Path, 0o700))
	w.must(os.Mkdir(string(w.home), 0o700))
	w.db, err = store.Open(w.home.Database())
	w.must(err)
	w.must(w.db.SaveProject(project))
	w.start()
	t.Cleanup(func() {
		w.stop()
		w.must(w.db.Close())
	})
	w.thread = w.newThread("thread", project)
	return w
}

func (w *world) start() {
	s := New(w.home, w.db, nil)
	s.env = func() []string { return w.env }
	e := engine.New(engine.Config{
		Store: w.db, Backend: func(string) (backends.Backend, error) { return w.agent, nil },
		Publish: func(string, thread.Change) {}, AfterSend: func(engine.Departure) {}, Settled: func(thread.Thread) {},
		Brief:   func(engine.Briefing) (string, bool, error) { return "", false, nil },
		Explain: func(*thread.Problem, []thread.Limit) {},
		BeforeCall: func(thread.Thread, backends.Proposal) (policy.Verdict, error) {
			return policy.Verdict{Action: policy.Allow, By: thread.ByMode}, nil
		},
		BeforeTurn: []func(context.Context, *engine.Departure) error{s.BeforeTurn},
		BeforeSend: []func(context.Context, engine.Departure){s.BeforeSend},
		OwnTurn:    []func(string, thread.Turn){s.OwnTurn},
		BeforeRun:  []func(context.Context, engine.Allowed){s.BeforeRun},
		LateCall:   []func(string, thread.Item){s.LateCall},
		AfterTurn:  []func(string, thread.Turn, *thread.Problem){s.AfterTurn},
		IdleAfter:  takeWithin, StallAfter: takeWithin, StartWithin: takeWithin,
	})
	s.Engine = e
	w.must(e.Recover())
	w.store, w.engine = s, e
}

func (w *world) stop() {
	w.engine.Close()
	w.store.Close()
}

func (w *world) newThread(id string, project thread.Project) thread.Thread {
	t, err := w.engine.Add(thread.Thread{ID: id, Project: project.ID, Workspace: project.Path, Settings: thread.Settings{Backend: "agent"}})
	w.must(err)
	return t
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) equal(what string, got, want any) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func (w *world) path(name string) string { return filepath.Join(w.thread.Workspace, name) }

func (w *world) write(contents files) {
	for name, content := range contents {
		w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
		w.must(os.WriteFile(w.path(name), []byte(content), 0o600))
	}
}

func (w *world) run(program string, args ...string) {
	w.Helper()
	command := exec.Command(program, args...)
	command.Dir, command.Env = w.thread.Workspace, w.env
	if output, err := command.CombinedOutput(); err != nil {
		w.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
}

func (w *world) git(args ...string) {
	w.Helper()
	w.run("git", append([]string{"-c", "user.name=Ada", "-c", "user.email=ada@example.com"}, args...)...)
}

func (w *world) take(also ...string) thread.Checkpoint {
	w.Helper()
	checkpoint, err := w.store.Take(w.Context(), w.thread, also...)
	w.must(err)
	return checkpoint
}

// saved reads a checkpoint back through git.
func (w *world) saved(checkpoint thread.Checkpoint) files {
	w.Helper()
	all, err := w.store.leaves(w.Context(), w.thread, checkpoint)
	w.must(err)
	contents := files{}
	for path, leaf := range all {
		if leaf.file.Blob != "" {
			content, err := w.store.Read(w.Context(), w.thread, leaf.file.Blob)
			w.must(err)
			contents[path] = map[uint32]string{ModeExecutable: "(executable) ", ModeLink: "(link) "}[leaf.file.Mode] + string(content)
		}
	}
	return contents
}

func (w *world) skipped(checkpoint thread.Checkpoint) (list []string) {
	w.Helper()
	w.store.repository(w.thread.Project).rest() // So that it is read from the disk.
	skipped, err := w.store.Skipped(w.Context(), w.thread, checkpoint)
	w.must(err)
	for _, skip := range skipped {
		list = append(list, fmt.Sprintf("%s: %s", skip.Reason, skip.Path))
	}
	return list
}

// verify has git check every object, and all that the held checkpoints refer to.
func (w *world) verify() {
	w.Helper()
	g, err := w.store.Git(w.thread)
	w.must(err)
	held, err := w.db.ProjectCheckpoints(w.thread.Project)
	w.must(err)
	_, err = g.Read(w.Context(), append([]string{"fsck", "--full", "--strict"}, strings.Fields(strings.Trim(fmt.Sprint(held), "[]"))...)...)
	w.must(err)
}

// fingerprint is every name, time and byte in a folder.
func (w *world) fingerprint(dir string) files {
	all := files{}
	w.must(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		w.must(err)
		info, err := entry.Info()
		content, _ := os.ReadFile(path) // A folder has none.
		all[path] = fmt.Sprint(info.ModTime(), info.Mode(), string(content))
		return err
	}))
	return all
}
