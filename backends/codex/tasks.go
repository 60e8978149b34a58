package codex

import (
	"context"
	"errors"
	"slices"

	"reins/thread"
)

func (s *session) addTask(c *call) {
	c.tool.Background = true
	s.showCall(c)
	s.tasks = append(s.tasks, c)
	s.showTasks()
}

func (s *session) removeTask(c *call) {
	if i := slices.Index(s.tasks, c); i >= 0 {
		s.tasks = slices.Delete(s.tasks, i, i+1)
		s.showTasks()
	}
}

func (s *session) showTasks() {
	var tasks []thread.Task
	for _, c := range s.tasks {
		tasks = append(tasks, thread.Task{ID: c.key, Kind: c.tool.Kind, Title: c.tool.Title})
	}
	s.emit(thread.TasksChanged{Tasks: tasks})
}

func (s *session) Interrupt(ctx context.Context) error { return s.interrupt(ctx, s.root) }

// interrupt ends an agent's turn and then its foreground commands, which Codex would leave running.
// The turn's end is reported once they are gone.
func (s *session) interrupt(ctx context.Context, a *agent) error {
	turnID, spared, running := s.beginStop(a)
	if !running {
		return nil
	}
	defer s.locked(func() {
		if a.killing--; a.killing == 0 && a.result != nil {
			s.endTurn(a, *a.result)
		}
	})
	err := s.client.call(ctx, "turn/interrupt", object{"threadId": a.id, "turnId": turnID})
	if _, ended := errors.AsType[*rejection](err); err != nil && !ended {
		return err
	}
	return s.terminate(ctx, a, func(id string) bool { return !slices.Contains(spared, id) })
}

// beginStop marks the turn as stopping, and returns the ids of the calls that go on.
func (s *session) beginStop(a *agent) (turnID string, spared []string, running bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !a.running {
		return "", nil, false
	}
	a.stopping = true
	a.killing++
	for id, c := range a.calls {
		if c.tool.Background && !c.awaited {
			spared = append(spared, id)
		} else {
			c.stopped = true
		}
	}
	return a.turnID, spared, true
}

// terminate kills those of an agent's commands whose call ids are chosen.
func (s *session) terminate(ctx context.Context, a *agent, chosen func(id string) bool) error {
	commands, err := list[struct{ ItemID, ProcessID string }](ctx, s.client, "thread/backgroundTerminals/list", object{"threadId": a.id})
	for _, command := range commands {
		if chosen(command.ItemID) {
			err = errors.Join(err, s.client.call(ctx, "thread/backgroundTerminals/terminate", object{"threadId": a.id, "processId": command.ProcessID}))
		}
	}
	return err
}

func (s *session) StopTask(ctx context.Context, id string) error {
	var task *call
	s.locked(func() {
		if i := slices.IndexFunc(s.tasks, func(c *call) bool { return c.key == id }); i >= 0 {
			task = s.tasks[i]
			task.stopped = true
		}
	})
	switch {
	case task == nil:
		return nil // It has just ended.
	case task.subagent != nil:
		return s.interrupt(ctx, task.subagent)
	}
	return s.terminate(ctx, task.owner, func(id string) bool { return id == task.id })
}
