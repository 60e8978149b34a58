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
func (s *session) interrupt(ctx context.Context, a *agent) error {
	var turnID string
	var spared []string
	s.locked(func() {
		if !a.running {
			return
		}
		turnID, a.stopping = a.turnID, true
		for id, c := range a.calls {
			if c.tool.Background && !c.awaited {
				spared = append(spared, id)
			} else {
				c.stopped = true
			}
		}
	})
	if turnID == "" {
		return nil
	}
	err := s.client.call(ctx, "turn/interrupt", object{"threadId": a.id, "turnId": turnID})
	if _, ended := errors.AsType[*rejection](err); err != nil && !ended {
		return err
	}
	return s.terminate(ctx, a, func(id string) bool { return !slices.Contains(spared, id) && !s.beganSince(a, id, turnID) })
}

// beganSince reports whether a call belongs to a turn that has followed the given one.
func (s *session) beganSince(a *agent, id, turnID string) (later bool) {
	s.locked(func() { later = a.turnID != turnID && a.calls[id] != nil && !a.calls[id].stopped })
	return later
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
