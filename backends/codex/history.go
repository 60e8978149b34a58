package codex

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/proc"
	"reins/backends/transcripts"
	"reins/backends/usertext"
)

const (
	// ownPrefix begins the id of every message from Reins, by which a rollout tells our turns from others.
	ownPrefix = "reins-"
	idLength  = 36
)

// ResumeCommand avoids Codex's shared server, which keeps a thread locked after the terminal has left it.
func (b backend) ResumeCommand(_ []string, dir, handle string) string {
	return transcripts.Command{
		Dir: dir, Variable: "CODEX_HOME", Value: b.install.ConfigDir, Words: []string{cmp.Or(b.install.Path, "codex"), "resume", "--no-daemon", handle},
	}.String()
}

// archive is the rollout files of one configuration folder. They are read directly, since an app server would write there.
// A rewind or a fork begins a new file that continues a part of another.
type archive struct {
	backend backend
	// files holds each path by the file's own id, and newest the id of each thread's live file.
	files, newest map[string]string
}

func (b backend) configDir(env []string) string {
	return cmp.Or(b.install.ConfigDir, proc.Getenv(env, "CODEX_HOME"), filepath.Join(proc.Home(env), ".codex"))
}

func (b backend) Transcripts(env []string) (found []backends.Transcript, err error) {
	home := b.configDir(env)
	a := archive{backend: b, files: map[string]string{}, newest: map[string]string{}}
	archived := filepath.Join(home, "archived_sessions")
	err = errors.Join(a.find(filepath.Join(home, "sessions")), a.find(archived))
	titles := titlesIn(home)
	for id, file := range a.newest {
		t := backends.Transcript{Handle: id, Path: a.files[file], Archived: strings.HasPrefix(a.files[file], archived)}
		if !transcripts.Describe(&t) || isSubagent(t.Path) {
			continue
		}
		t.Stamp += titles[id]
		t.Read = func(ctx context.Context, take func(*backends.PastTurn) error, report func(backends.Flaw)) error {
			r := &reading{archive: a, ctx: ctx, title: titles[id], at: t.ModifiedAt, take: take, report: report}
			return r.read(t.Path)
		}
		found = append(found, t)
	}
	return found, err
}

// find notes the files named rollout-TIME-THREAD.jsonl and rollout-TIME-THREAD_FILE.jsonl. Ids grow with time.
func (a archive) find(dir string) (failed error) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			failed = errors.Join(failed, transcripts.UnlessMissing(err))
			return nil
		}
		name, _, isRollout := strings.Cut(entry.Name(), ".jsonl")
		name, file, _ := strings.Cut(name, "_")
		if isRollout && strings.HasPrefix(name, "rollout-") && len(name) > idLength {
			id := name[len(name)-idLength:]
			file = cmp.Or(file, id)
			// A copy, such as NAME.jsonl.bak, sorts after the file itself.
			a.files[file], a.newest[id] = cmp.Or(a.files[file], filepath.Join(dir, path)), max(a.newest[id], file)
		}
		return nil
	})
	return failed
}

// isSubagent looks only at the start of the first line, which goes on with all of the instructions.
func isSubagent(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false // Reading it reports why.
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(usertext.Reader(file), 4<<10))
	return gjson.GetBytes(head, "payload.source.subagent").Exists()
}

// titlesIn returns the names that the user gave, by thread.
func titlesIn(home string) map[string]string {
	titles := map[string]string{}
	// Without the index, threads are called by their first message.
	_ = transcripts.Lines(context.Background(), filepath.Join(home, "session_index.jsonl"), func(_ int, line []byte, _ bool) error {
		titles[gjson.GetBytes(line, "id").Str] = gjson.GetBytes(line, "thread_name").Str
		return nil
	})
	return titles
}
