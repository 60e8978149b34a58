//go:build linux

package soak

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

// message is one that the user sent. Its name is its text, its id and the marker of its script.
type message struct {
	name   string
	params api.SendParams
	moment moment
	// replied is closed once refusal is known.
	replied chan struct{}
	refusal error
}

func (m *message) acknowledged() bool { <-m.replied; return m.refusal == nil }

func (m *message) reply() string { return "Finished " + strings.ToUpper(m.name) + "." }

// turn returns the one that the message began, or the zero turn.
func (m *message) turn(view rig.View) thread.Turn {
	if at := slices.IndexFunc(view.Turns, func(turn thread.Turn) bool { return turn.Message == m.name }); at >= 0 {
		return view.Turns[at]
	}
	return thread.Turn{}
}

// hold keeps a round's turns at their moments: streams at its gate, and commands at its lock.
type hold struct {
	gate *model.Gate
	lock *flock.Flock
}

func (s *sitting) hold() {
	s.held = &hold{s.Model.NewGate(), flock.New(filepath.Join(s.Project, "lock"))}
	s.Must(s.held.lock.Lock())
}

func (s *sitting) release() {
	if s.held != nil {
		s.note("the turns may go on")
		s.held.gate.Release()
		s.Must(s.held.lock.Close())
		s.held = nil
	}
}

// compose scripts a message whose turn stops at that moment, or with none only replies. With litter its command leaves a process.
func (s *sitting) compose(seat *seat, at moment, litter bool) *message {
	s.composed++
	m := &message{name: fmt.Sprintf("task%04dx", s.composed), moment: at, replied: make(chan struct{})}
	m.params = api.SendParams{Thread: seat.thread, Text: m.name}
	work := model.Step{Think: words(4), Say: words(12), PaceMs: 1, Shell: "sh work.sh " + strings.ToUpper(m.name)}
	steps := []model.Step{work, {Say: m.reply()}}
	switch at {
	case "":
		steps = steps[1:]
	case starting:
		steps[0].Gate = s.held.gate.Name
	case streaming:
		steps[0].Say = words(60) + s.held.gate.Here() + words(3)
	case inTool:
		// A harness may move a long command to the background and ask the model again.
		steps[0].Shell, steps[1].Gate = work.Shell+" lock", s.held.gate.Name
		if litter {
			steps[0].Shell += " litter"
		}
	}
	_, err := s.Model.Register(model.Script{Marker: m.name, Steps: steps})
	s.Must(err)
	s.messages, seat.messages = append(s.messages, m), append(seat.messages, m)
	return m
}

// words differ, since Gemini CLI ends a reply that repeats itself.
func words(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf("w%d.%d ", n, i)
	}
	return text
}

// post sends a message without waiting for the reply.
func (s *sitting) post(seat *seat, m *message) *message {
	s.note("%s to %s %.4s (%s, steer: %t)", m.name, seat.Backend, seat.thread, m.moment, m.params.Steer)
	go func() {
		defer close(m.replied)
		_, m.refusal = call(s.desk, m.name, api.ThreadSend, m.params)
	}()
	return m
}

// send sends a message that must be acknowledged.
func (s *sitting) send(seat *seat, m *message) *message {
	s.t.Helper()
	if !s.post(seat, m).acknowledged() {
		s.t.Fatalf("%s was refused: %v", m.name, m.refusal)
	}
	return m
}

// reached reports whether a message's turn has come to its moment.
func (s *sitting) reached(seat *seat, m *message) bool {
	view := s.desk.view(seat.thread)
	turn := m.turn(view)
	switch m.moment {
	case starting:
		return turn.Number > 0 && (seat.Backend == builtIn || len(s.harnessOf(seat)) > 0)
	case streaming:
		return slices.ContainsFunc(view.Of(thread.ItemAssistant), func(item thread.Item) bool { return item.Turn == turn.Number && item.Text != "" })
	case inTool:
		return s.runs(m) > 0
	case atApproval:
		return turn.Number > 0 && len(view.State.Requests) > 0
	}
	return turn.Number > 0
}

// asked is how often the model was asked to begin on a message.
func (s *sitting) asked(m *message) int {
	return len(slices.DeleteFunc(s.Model.Requests(m.name), func(request model.Request) bool { return request.Reply > 0 }))
}

// runs is how often a message's command has begun.
func (s *sitting) runs(m *message) int {
	return strings.Count(s.ReadFile(s.Project, "runs"), strings.ToUpper(m.name))
}

// allowCalls answers the open approvals, but for those at which a turn is held.
func (s *sitting) allowCalls() {
	for _, seat := range s.seats {
		view := s.desk.view(seat.thread)
		waits := func(m *message) bool { return m.moment == atApproval && m.name == view.LastTurn().Message }
		for _, request := range view.State.Requests {
			if s.answered[request.ID] || s.held != nil && slices.ContainsFunc(seat.messages, waits) {
				continue
			}
			s.answered[request.ID] = true
			s.answers.Go(func() {
				params := api.AnswerParams{Thread: seat.thread, Request: request.ID, Answer: thread.Answer{Accept: true}}
				if _, err := call(s.desk, rand.Text(), api.RequestAnswer, params); err == nil {
					s.allowed.Store(api.ItemRef{Thread: seat.thread, Seq: request.Item}, true)
				}
			})
		}
	}
}
