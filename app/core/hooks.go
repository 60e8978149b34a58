package core

import (
	"bytes"
	"context"

	"reins/app/engine"
	"reins/app/setback"
	"reins/thread"
)

func (c *Core) engineConfig() engine.Config {
	return engine.Config{
		Store: c.Store, Backend: c.Agents.Backend,
		Publish: func(threadID string, change thread.Change) {
			c.Hub.PublishThread(threadID, change)
			c.watchOverlap(threadID, change)
			c.Terminals.Follow(threadID, change)
			c.delegates.Follow(threadID, change)
			c.Races.Follow(threadID, change)
			c.Schedules.Follow(threadID, change)
		},
		Keep: func(threadID, name string, image []byte) (thread.Attachment, error) {
			return c.Attachments.Add(threadID, name, bytes.NewReader(image))
		},
		Brief:   c.brief,
		Explain: setback.Explain,
		BeforeTurn: []func(context.Context, *engine.Departure) error{
			c.prepareBuiltIn,
			c.delegates.BeforeTurn, // Before all that reads the message.
			c.prepareWorktree,
			c.place,
			c.measure,
			c.Commands.Supply,
			c.Budgets.BeforeTurn,
			c.Checkpoints.BeforeTurn, // After all that prepares the workspace.
		},
		BeforeSend: []func(context.Context, engine.Departure){c.Checkpoints.BeforeSend},
		OwnTurn:    []func(string, thread.Turn){c.Checkpoints.OwnTurn},
		BeforeRun:  []func(context.Context, engine.Allowed){c.Checkpoints.BeforeRun, c.saveForCallers},
		LateCall:   []func(string, thread.Item){c.Checkpoints.LateCall},
		AfterSend:  c.title,
		BeforeCall: c.judge,
		Inquire:    c.inquire,
		OfferTools: c.tools.Offer,
		AfterTurn: []func(string, thread.Turn, *thread.Problem){
			c.Checkpoints.AfterTurn,
			c.tracer.AfterTurn,
			func(string, thread.Turn, *thread.Problem) { c.Dreams.Settled() },
			c.followWorktree,
			c.delegates.AfterTurn,
			c.Schedules.AfterTurn,
		},
		Watch: []func(engine.Live){c.Goals.Watch, c.Budgets.Watch}, Stopped: []func(engine.Live){c.Goals.Stopped},
		Admit: c.Budgets.Admit, Spent: c.Budgets.Spent,
		Settled:   c.alert,
		IdleAfter: c.Settings.IdleAfter(), StallAfter: c.Settings.StallAfter(), StartWithin: c.Settings.StartWithin(),
	}
}
