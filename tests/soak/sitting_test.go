//go:build linux

package soak

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"reins/app/api"
	"reins/backends/proc"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// sitting is a stage and all that is on it. Its methods are for the goroutine of its test.
type sitting struct {
	*rig.Rig
	t      *testing.T
	random *rand.Rand
	disk   string
	began  time.Time
	diary  []string

	server    server
	bystander int
	// desk gives the commands, and onlooker only watches.
	desk, onlooker *window
	browser        *browser

	project string
	seats   []*seat
	// messages are all that were sent, but those of deleted threads.
	messages []*message
	composed int
	// held is set while this round's turns must not go past their moments.
	held *hold
	// answered holds the ids of requests.
	answered map[string]bool
	answers  sync.WaitGroup
	// allowed holds the api.ItemRef of each call whose approval was acknowledged in this round.
	allowed sync.Map
}

// seat is a place for a thread with those settings. A new thread takes it now and then.
type seat struct {
	thread.Settings
	thread   string
	messages []*message
	pace     time.Duration
	// compared is the last turn that the views were found to agree on.
	compared int
}

func patience() time.Duration {
	return flag.Lookup("patience").Value.(flag.Getter).Get().(time.Duration)
}

func newSitting(t *testing.T, r *rig.Rig, p plan, disk string) *sitting {
	s := &sitting{Rig: r, t: t, random: rand.New(rand.NewPCG(p.Seed, 0)), disk: disk, began: time.Now(), answered: map[string]bool{}}
	t.Cleanup(s.explain)
	s.ReinsHome = filepath.Join(disk, "data")
	s.Env = proc.Setenv(s.Env, "REINS_HOME", s.ReinsHome)
	s.Configure(rig.Config{StartSeconds: 600})
	s.WriteFiles(s.Project, map[string]string{"runs": "", "work.sh": s.ReadFile(stage.Repository(), "tests", "soak", "testdata", "work.sh")})
	// A server asks each harness on the PATH about itself, at every start.
	for _, backend := range backends[1:] {
		if _, err := os.Stat(filepath.Join(s.Spare, backend)); err == nil && p.has(backend) {
			s.Must(s.Install(backend))
		} else if !p.has(backend) {
			s.Must(os.RemoveAll(filepath.Join(s.Bin, backend)))
		}
		if p.has(backend) {
			s.seats = append(s.seats, &seat{Settings: thread.Settings{Backend: backend}})
		}
	}
	for _, model := range []string{stage.OnMessages, stage.OnResponses, stage.OnChat} {
		if len(s.seats) < 3 || model == stage.OnMessages {
			s.seats = append(s.seats, &seat{Settings: thread.Settings{Backend: builtIn, Model: model}})
		}
	}
	s.startBystander()
	s.Must(s.serve())
	s.desk, s.onlooker = s.openWindow(), s.openWindow()
	if p.Browser || len(s.seats) == 3 && s.seats[0].Backend == builtIn {
		s.onlooker.followApp()
	}
	s.project = must(s, api.ProjectAdd, api.PathParams{Path: s.Project}).ID
	for _, seat := range s.seats {
		s.newThread(seat)
	}
	if p.Browser {
		s.browser = s.openBrowser()
	}
	return s
}

// newThread gives it a title, so that no second harness is started to write one.
func (s *sitting) newThread(seat *seat) {
	if seat.thread != "" {
		s.retire(seat)
	}
	seat.thread, seat.messages, seat.compared = must(s, api.ThreadCreate, api.CreateParams{Project: s.project, Settings: seat.Settings}).ID, nil, 0
	must(s, api.ThreadUpdate, api.UpdateParams{Thread: seat.thread, Title: new(fmt.Sprintf("%s %.4s", seat.Backend, seat.thread))})
	s.desk.follow(seat.thread)
	s.onlooker.follow(seat.thread)
}

// retire archives a thread or deletes it. What follows a deletion runs in the background, where the next fault may meet it.
func (s *sitting) retire(seat *seat) {
	s.desk.forget(seat.thread)
	s.onlooker.forget(seat.thread)
	if s.archive(seat); s.random.IntN(2) == 0 {
		s.checkStore(seat.messages)
		must(s, api.ThreadDelete, api.ThreadRef{Thread: seat.thread})
		s.messages = slices.DeleteFunc(s.messages, func(m *message) bool { return m.params.Thread == seat.thread })
	}
}

// archive ends a thread's session. The next message brings the thread back.
func (s *sitting) archive(seat *seat) {
	must(s, api.ThreadUpdate, api.UpdateParams{Thread: seat.thread, Archived: new(true)})
	s.await("the harness of an archived thread to end", func() bool { return len(s.harnessOf(seat)) == 0 })
}

// await plays the user, who allows every call that is not held, until a condition is met.
func (s *sitting) await(what string, met func() bool) {
	s.t.Helper()
	s.eventually(what, func() string {
		if s.allowCalls(); met() {
			return ""
		}
		return "it did not happen"
	})
}

// eventually fails the sitting unless there comes a time when nothing is amiss.
func (s *sitting) eventually(what string, amiss func() string) {
	s.t.Helper()
	for began := time.Now(); ; time.Sleep(min(2*time.Millisecond+time.Since(began)/20, 100*time.Millisecond)) {
		if complaint := amiss(); complaint == "" {
			return
		} else if time.Since(began) > patience() {
			s.t.Fatalf("gave up waiting for %s: %s", what, complaint)
		}
	}
}

// dally lets the threads work for a random time below a limit, or until there is no more to wait for.
func (s *sitting) dally(limit time.Duration, over func() bool) {
	end := time.Now().Add(time.Duration(s.random.Float64() * float64(limit)))
	for time.Now().Before(end) && (over == nil || !over()) {
		s.allowCalls()
		time.Sleep(min(time.Until(end), 5*time.Millisecond))
	}
}

func (s *sitting) note(format string, args ...any) {
	s.diary = append(s.diary, fmt.Sprintf("%8.3f ", time.Since(s.began).Seconds())+fmt.Sprintf(format, args...))
}

// explain tells what led up to a failure, and how things stand.
func (s *sitting) explain() {
	if !s.t.Failed() {
		return
	}
	s.t.Logf("the last steps:\n%s", strings.Join(last(s.diary, 40), "\n"))
	for _, seat := range s.seats {
		view := s.desk.view(seat.thread)
		view.Turns, view.Items = last(view.Turns, 4), last(view.Items, 14)
		s.t.Logf("%s, as a subscriber has it:\n%s", seat.Backend, view)
	}
	s.t.Logf("processes:\n%s", describe(processes()))
	s.t.Logf("the servers' stderr:\n%s", thread.Tail(s.serverLog(), 4000))
}

func last[T any](list []T, n int) []T { return slices.Clone(list[max(0, len(list)-n):]) }
