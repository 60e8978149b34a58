//go:build linux

package soak

import (
	"slices"
	"strings"
	"syscall"
	"time"

	"reins/app/api"
	"reins/tests/rig"
	"reins/thread"
)

// longestThread is the number of messages after which a new thread takes the seat, so that one snapshot holds a whole thread.
const longestThread = 20

func (s *sitting) playRound(r round) outcome {
	lead := s.seats[slices.IndexFunc(s.seats, func(seat *seat) bool { return seat.Backend == r.Backend })]
	for _, seat := range s.seats {
		if cold := seat == lead && r.Moment == starting; len(seat.messages) > longestThread || cold && s.random.IntN(3) == 0 {
			s.newThread(seat)
		} else if cold {
			s.archive(seat)
		}
	}
	s.browser.show(lead)
	first := len(s.messages)
	prompt := s.setToWork(r, lead)
	if r.Moment == starting && s.asked(prompt) > 0 {
		r.Moment = anyTime
	}
	s.strike(r.Fault, lead)
	sent := s.messages[first:]
	for _, m := range sent {
		if !m.acknowledged() && r.Fault != fillDisk && r.Fault != killOnFullDisk {
			s.t.Fatalf("%s was refused: %v", m.name, m.refusal)
		}
	}
	if r.Fault.kills() > 0 {
		s.checkProcesses()
	}
	s.release()
	s.awaitRest()
	s.checkViews()
	for _, seat := range s.seats {
		if spared := r.Fault == cutSockets || r.Fault == stallClient || r.Fault == killHarness && seat != lead; spared {
			s.wantCompleted(seat, sent)
		}
	}
	s.carryOn(sent)
	s.checkStore(s.messages[first:])
	s.checkViews()
	s.browser.check()

	o := outcome{round: r, Browser: s.browser != nil}
	for _, m := range s.messages[first:] {
		if m.acknowledged() {
			o.Acknowledged++
		} else {
			o.Refused++
		}
	}
	return o
}

// setToWork brings every thread to a moment, the lead's last, and returns the lead's message. Some have more queued.
func (s *sitting) setToWork(r round, lead *seat) (prompt *message) {
	s.hold()
	begin := func(seat *seat, at moment) *message {
		doomed := r.Fault.kills() > 0 && (r.Fault != killHarness || seat == lead)
		m := s.send(seat, s.compose(seat, at, doomed))
		for range s.random.IntN(4) - 1 {
			s.send(seat, s.compose(seat, pick(s.random, []moment{"", anyTime}), false))
		}
		return m
	}
	var free []*seat
	held := map[*seat]*message{}
	for _, seat := range s.seats {
		at := pick(s.random, moments[1:])
		if seat == lead {
			at = r.Moment
		}
		if at != anyTime && at != starting {
			held[seat] = begin(seat, at)
		} else if seat != lead {
			free = append(free, seat)
		}
	}
	for seat, m := range held {
		s.await(m.name+" to come to its "+string(m.moment), func() bool { return s.reached(seat, m) })
	}
	for _, seat := range free {
		begin(seat, anyTime)
	}
	if prompt = held[lead]; prompt == nil {
		prompt = begin(lead, r.Moment)
		s.await(prompt.name+" to begin", func() bool { return s.reached(lead, prompt) })
	}
	if held[lead] == nil {
		s.dally(lead.pace, func() bool { return r.Moment == starting && s.asked(prompt) > 0 || !busy(s.desk.view(lead.thread)) })
	}
	if r.Moment != starting {
		s.dally(60*time.Millisecond, nil)
	}
	// These are on their way as the fault strikes.
	for _, seat := range s.seats {
		if s.random.IntN(2) == 0 {
			m := s.compose(seat, "", false)
			// A stall needs the lead's turn to last, and Codex ends a held reply to take a message.
			m.params.Steer = s.random.IntN(3) == 0 && (seat != lead || r.Moment != starting && r.Fault != stallClient)
			s.post(seat, m)
		}
	}
	s.dally(4*time.Millisecond, nil)
	return prompt
}

func (s *sitting) strike(f fault, lead *seat) {
	s.note("strike: %s", f)
	switch f {
	case killServer, killRecovery:
		s.endServer(syscall.SIGKILL)
		if f == killRecovery {
			s.launch()
			s.dally(s.server.pace, nil)
			s.endServer(syscall.SIGKILL)
		}
		s.Must(s.serve())
	case killHarness:
		var victim process
		choice := s.random.IntN(2)
		s.await("a harness to kill", func() bool {
			found := s.harnessOf(lead)
			if len(found) == 0 {
				return false
			}
			victim = found[choice%len(found)]
			s.note("the victim is %s", strings.TrimSpace(describe([]process{victim})))
			return syscall.Kill(victim.id, syscall.SIGKILL) == nil
		})
		s.await("the killed harness to be gone", func() bool { return about(victim.id, "stat") == "" })
	case cutSockets:
		s.cutSockets()
	case stallClient:
		s.stallOnlooker(lead)
	case fillDisk, killOnFullDisk:
		s.fillDisk(lead, f == killOnFullDisk)
	}
}

// awaitRest waits until no thread has anything under way.
func (s *sitting) awaitRest() {
	s.t.Helper()
	for _, seat := range s.seats {
		s.await(seat.Backend+" to stop working", func() bool {
			if busy(s.desk.view(seat.thread)) {
				return false
			}
			// The view may be behind.
			fresh, err := s.load(seat.thread, 0)
			return err == nil && !busy(fresh)
		})
	}
	s.answers.Wait()
}

// carryOn repeats the round's messages, as a client that missed the replies would, and has each thread answer a new one.
func (s *sitting) carryOn(sent []*message) {
	s.t.Helper()
	for _, m := range sent {
		if m.acknowledged() {
			_, err := call(s.desk, m.name, api.ThreadSend, m.params)
			s.Must(err)
		}
	}
	next := map[*seat][]*message{}
	for _, seat := range s.seats {
		queue := s.desk.view(seat.thread).State.Queue
		next[seat] = slices.DeleteFunc(slices.Clone(sent), func(m *message) bool {
			return !slices.ContainsFunc(queue, func(queued thread.Message) bool { return queued.ID == m.name })
		})
		next[seat] = append(next[seat], s.send(seat, s.compose(seat, "", false)))
	}
	for _, seat := range s.seats {
		m := next[seat][len(next[seat])-1]
		s.await(seat.Backend+" to answer "+m.name, func() bool {
			view := s.desk.view(seat.thread)
			return (m.turn(view).Number > 0 || view.State.QueuePaused) && !busy(view)
		})
		s.wantCompleted(seat, next[seat])
		if s.t.Failed() {
			s.t.FailNow()
		}
		s.wantKnown(seat, m)
		seat.measure(s.desk.view(seat.thread))
	}
}

// finish stops the server, which must leave nothing running, and checks every message once more.
func (s *sitting) finish() {
	s.checkStore(s.messages)
	s.browser.close()
	s.endServer(syscall.SIGTERM)
	s.checkProcesses()
	s.checkDatabase()
	s.startOnFullDisk()
	if log := s.serverLog(); strings.Contains(log, "panic") || strings.Contains(log, "fatal error:") {
		s.t.Errorf("a server panicked:\n%s", log)
	}
}

// measure notes how long the thread's latest turns took, so that a random delay falls within one on any machine.
func (seat *seat) measure(view rig.View) {
	seat.pace = 0
	for _, turn := range last(view.Turns, 4) {
		if turn.Status == thread.TurnCompleted {
			seat.pace = max(seat.pace, time.Duration(turn.EndedAt-turn.StartedAt)*time.Millisecond)
		}
	}
}
