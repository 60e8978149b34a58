// Package checkpoints saves a workspace's files around each turn and before destructive commands.
//
// Each project has a bare git repository in the data folder. A checkpoint is a commit without parents or a date:
// its tree holds the files, and its message names what was left out. Paths are relative to the workspace, with slashes.
package checkpoints

import (
	"context"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"reins/app/checkpoints/scan"
	"reins/app/config"
	"reins/app/engine"
	"reins/backends/proc"
	"reins/store"
	"reins/thread"
)

// Limits are those of every checkpoint.
var Limits = scan.Limits{File: 20 << 20, Entries: 250_000, Total: 2 << 30}

const (
	takeWithin = 2 * time.Minute
	// closeWithin is how long a server that is stopping waits for the checkpoints under way.
	closeWithin = 5 * time.Second
	// lease is how long a checkpoint lasts that nothing holds.
	lease   = time.Hour
	forever = math.MaxInt64
)

// Store takes and reads checkpoints. It is safe for concurrent use.
type Store struct {
	// Engine is the one whose hooks call the store. It must be set before the first of them runs.
	Engine *engine.Engine

	home   config.Home
	db     *store.Store
	env    func() []string
	limits scan.Limits

	ctx    context.Context
	cancel context.CancelFunc
	work   sync.WaitGroup

	mu           sync.Mutex
	repositories map[string]*repository
	// queues holds, for each thread that has work under way, what is closed when the last of it is done.
	queues map[string]chan struct{}
}

// New starts nothing. loginEnv is asked for only if the server's own environment has no git.
func New(home config.Home, db *store.Store, loginEnv func() []string) *Store {
	s := &Store{home: home, db: db, limits: Limits, repositories: map[string]*repository{}, queues: map[string]chan struct{}{}}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.env = sync.OnceValue(func() []string {
		env := os.Environ()
		if _, err := proc.LookPath("git", env); err != nil {
			env = slices.Clone(loginEnv())
		}
		// A server that a git hook started would be pointed at that hook's repository.
		return slices.Clip(slices.DeleteFunc(env, func(entry string) bool {
			return strings.HasPrefix(entry, "GIT_") && !strings.HasPrefix(entry, "GIT_CONFIG_GLOBAL=")
		}))
	})
	return s
}

// Busy reports whether a checkpoint is being taken, or space reclaimed.
func (s *Store) Busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queues) > 0
}

// Close finishes what is under way, if that is quick. The engine must be closed first.
func (s *Store) Close() {
	late := time.AfterFunc(closeWithin, s.cancel)
	defer late.Stop()
	s.work.Wait()
	s.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.repositories {
		r.rest()
	}
}

// Take saves the workspace as it is now. The files in also are saved even if ignored, as are those that the thread's edit calls have named.
// Unless it is held, the checkpoint may be gone after an hour.
func (s *Store) Take(ctx context.Context, t thread.Thread, also ...string) (thread.Checkpoint, error) {
	return s.take(ctx, t, also, time.Now().Add(lease).UnixMilli())
}

// Hold keeps checkpoints, or any other objects of the project's repository, until the thread is deleted.
func (s *Store) Hold(t thread.Thread, checkpoints ...thread.Checkpoint) error {
	checkpoints = slices.DeleteFunc(slices.Clone(checkpoints), func(c thread.Checkpoint) bool { return c == "" })
	if err := check(checkpoints...); err != nil {
		return err
	}
	return s.repository(t.Project).shared(s.ctx, func() error { return s.db.HoldCheckpoints(t.ID, forever, checkpoints...) })
}

// Inherit has a fork, which must be saved already, hold the checkpoints of the thread that it is from and follow the same files.
func (s *Store) Inherit(from, to thread.Thread) error {
	return s.Carry(from, to.Project, func() error { return s.db.InheritCheckpoints(from.ID, to.ID) })
}

// enqueue runs a job in the background, after those with the same key. The channel is closed when it is done.
func (s *Store) enqueue(key string, job func()) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	before, done := s.queues[key], make(chan struct{})
	s.queues[key] = done
	s.work.Go(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		job()
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.queues[key] == done {
			delete(s.queues, key)
		}
	})
	return done
}

func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
