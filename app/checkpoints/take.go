package checkpoints

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
	"golang.org/x/sync/semaphore"

	"reins/app/checkpoints/pack"
	"reins/app/checkpoints/scan"
	"reins/backends/paths"
	"reins/thread"
)

// worthSaving is how many files must have been read for it to pay to remember them across a rest.
const worthSaving = 50

// workspace is what is known of one folder. turn covers the rest.
type workspace struct {
	turn    *semaphore.Weighted
	scanner scan.Scanner
	// file keeps last while the repository rests.
	file    string
	last    *lastScan
	unsaved int
}

// lastScan holds for as long as its checkpoint is in the repository.
type lastScan struct {
	Checkpoint thread.Checkpoint
	Result     scan.Result
}

func (s *Store) workspace(r *repository, dir string) (*workspace, error) {
	dir = paths.Real(dir)
	if filepath.Dir(dir) == dir || dir == string(s.home) || paths.Within(s.home.Checkpoints(), dir) {
		return nil, thread.Invalidf("A whole disk, or Reins' own data, is not saved.").WithRemedy("Work in a project's folder.")
	}
	w, _ := r.wake().workspaces.LoadOrStore(dir, &workspace{
		turn:    semaphore.NewWeighted(1),
		scanner: scan.Scanner{Dir: dir, Closed: string(s.home), Limits: s.limits, Env: s.env},
		file:    r.scanFile(dir),
	})
	return w.(*workspace), nil
}

func (r *repository) scanFile(dir string) string {
	return filepath.Join(r.dir, "workspaces", fmt.Sprintf("%x", sha256.Sum256([]byte(dir)))[:32])
}

// take holds the checkpoint until a time. It returns when its time is up, even if the file system hangs.
func (s *Store) take(ctx context.Context, t thread.Thread, also []string, until int64) (thread.Checkpoint, error) {
	followed, err := s.db.FollowedFiles(t.ID)
	if err != nil {
		return "", err
	}
	also = slices.Sorted(slices.Values(append(followed, also...)))
	ctx, cancel := context.WithTimeoutCause(ctx, takeWithin, thread.Problemf(thread.ProblemHung, "Saving the folder took more than two minutes."))
	defer cancel()

	r, done := s.repository(t.Project), make(chan struct{})
	var taken thread.Checkpoint
	go func() {
		defer close(done)
		err = r.shared(ctx, func() error {
			w, err := s.workspace(r, t.Workspace)
			if err != nil {
				return err
			}
			if err := w.turn.Acquire(ctx, 1); err != nil {
				return err
			}
			defer w.turn.Release(1)
			var result scan.Result
			taken, err = s.write(t, until, func(objects *pack.Writer) (_ *scan.Node, err error) {
				result, err = w.scanner.Scan(ctx, objects, w.known(objects), also)
				return &result.Root, err
			})
			if err == nil {
				w.last, w.unsaved = &lastScan{taken, result}, w.unsaved+result.Read
			}
			return err
		})
	}()
	if await(ctx, done) != nil {
		return "", context.Cause(ctx)
	}
	return taken, err
}

// write saves and holds a checkpoint of the folder that fill returns. The caller shares the repository's use.
func (s *Store) write(t thread.Thread, until int64, fill func(*pack.Writer) (*scan.Node, error)) (thread.Checkpoint, error) {
	r := s.repository(t.Project)
	if err := r.create(); err != nil {
		return "", err
	}
	m := r.wake()
	objects, err := m.packs.Begin()
	if err != nil {
		return "", err
	}
	defer objects.Discard()
	root, err := fill(objects)
	if err != nil {
		return "", err
	}
	id, skipped := seal(objects, root)
	if err := objects.Finish(); err != nil {
		return "", err
	}
	checkpoint := thread.Checkpoint(id.String())
	m.note(checkpoint, skipped)
	if objects.Packs() > mostPacks {
		s.tidy(t.Project)
	}
	return checkpoint, s.db.HoldCheckpoints(t.ID, until, checkpoint)
}

// known returns the last scan, or nothing if that is lost or its objects may be.
func (w *workspace) known(objects *pack.Writer) scan.Result {
	if w.last == nil {
		w.last = &lastScan{}
		if data, err := os.ReadFile(w.file); err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(w.last) != nil {
			w.last = &lastScan{}
		}
	}
	if id, _ := pack.ParseID(string(w.last.Checkpoint)); !objects.Has(id) {
		return scan.Result{}
	}
	return w.last.Result
}

func (w *workspace) save() {
	if w.unsaved < worthSaving {
		return
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(w.last)
	if err == nil {
		err = atomic.WriteFile(w.file, &data)
	}
	if err != nil {
		slog.Warn("remember a workspace's files", "error", err)
	}
}
