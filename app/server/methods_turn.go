package server

import (
	"reins/app/api"
	"reins/app/engine"
	"reins/app/usershell"
	"reins/store"
	"reins/thread"
)

func (s *server) addTurnMethods(m map[string]method) {
	// The store knows the ids of these two, also after a restart.
	command(m, api.ThreadSend, plain, s.send)
	command(m, api.ThreadShell, plain, func(r *request, p api.ShellParams) error {
		return usershell.Run(s.Engine, s.Enter, p.Thread, r.id, p.Command)
	})

	command(m, api.ThreadStop, once, func(_ *request, p api.ThreadRef) error { return s.Engine.Stop(p.Thread) })
	command(m, api.ThreadSettle, slow, func(_ *request, p api.ThreadRef) error { return s.Checkpoints.Settle(s.serving, p.Thread) })
	command(m, api.ThreadRetry, once, func(_ *request, p api.ThreadRef) error {
		return s.returning(p.Thread, func() error { return s.Engine.Retry(p.Thread, engine.Again{}) })
	})
	command(m, api.RequestAnswer, once, func(_ *request, p api.AnswerParams) error {
		by := thread.ByUser
		if p.Unattended && !p.Answer.Accept {
			by = thread.ByMode
		}
		if p.Answer.Scope == thread.ScopeProject {
			defer s.Engine.Rejudge()
		}
		return s.Engine.Answer(p.Thread, p.Request, p.Answer, by)
	})
	query(m, api.InboxList, plain, func(*request, api.None) ([]store.OpenRequest, error) { return s.Store.OpenRequests() })
	command(m, api.TaskStop, once|slow, func(_ *request, p api.TaskRef) error { return s.Engine.StopTask(p.Thread, p.Task) })

	command(m, api.QueueEdit, once, func(_ *request, p api.QueueEditParams) error { return s.Engine.EditQueued(p.Thread, p.Message, p.Text) })
	command(m, api.QueueRemove, once, func(_ *request, p api.MessageRef) error { return s.Engine.RemoveQueued(p.Thread, p.Message) })
	command(m, api.QueueSendNow, once, func(_ *request, p api.MessageRef) error {
		return s.returning(p.Thread, func() error { return s.Engine.SendNow(p.Thread, p.Message) })
	})
	command(m, api.QueueResume, once, func(_ *request, p api.ThreadRef) error {
		return s.returning(p.Thread, func() error { return s.Engine.ResumeQueue(p.Thread) })
	})
}

func (s *server) send(r *request, p api.SendParams) (err error) {
	message := thread.Message{ID: r.id, Text: p.Text}
	if p.Settings != nil {
		message.Settings = *p.Settings
	}
	if message.Attachments, err = s.Attachments.Claim(p.Thread, p.Attachments); err != nil {
		return err
	}
	if err := s.Imports.Return(s.serving, p.Thread); err != nil {
		return err
	}
	return s.deliver(r, p.Thread, message, engine.Delivery{Steer: p.Steer, Env: p.Env})
}
