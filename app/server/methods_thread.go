package server

import (
	"crypto/sha256"
	"encoding/hex"

	"reins/app/api"
	"reins/app/engine"
	"reins/app/hub"
	"reins/store"
	"reins/thread"
)

const threadsPerPage = 100

func (s *server) addThreadMethods(m map[string]method) {
	query(m, api.ThreadCreate, once|slow, s.createThread)
	query(m, api.ThreadContinue, once|slow, func(r *request, p api.ThreadRef) (thread.Thread, error) {
		return s.Continue(r.threadID(), p.Thread)
	})
	query(m, api.ThreadFork, once|slow, func(r *request, p api.ForkParams) (thread.Thread, error) { return s.Fork(r.threadID(), p) })
	query(m, api.ThreadsList, plain, func(_ *request, p api.ListParams) (list api.ThreadList, err error) {
		update := s.Engine.Unsaved()
		list.Threads, list.Next, err = s.Store.Threads(store.ThreadFilter(p), threadsPerPage)
		update(list.Threads)
		return list, err
	})
	command(m, api.ThreadUpdate, once, func(_ *request, p api.UpdateParams) error {
		return s.UpdateThread(p.Thread, engine.Update{Title: p.Title, Pinned: p.Pinned, Archived: p.Archived, Unread: p.Unread, Settings: p.Settings})
	})
	query(m, api.ThreadExport, slow, s.exportThread)
	command(m, api.ThreadDelete, once|slow, func(_ *request, p api.ThreadRef) error {
		return s.DeleteThread(p.Thread)
	})
	command(m, api.ThreadSubscribe, plain, func(r *request, p api.ThreadRef) error {
		if p.Thread == hub.AppTopic {
			return thread.Invalidf("No thread is named.")
		}
		return r.subscribe(p.Thread)
	})
	command(m, api.ThreadUnsubscribe, plain, func(r *request, p api.ThreadRef) error {
		r.peer.Unsubscribe(p.Thread)
		return nil
	})
	query(m, api.ThreadItems, plain, func(r *request, p api.ItemsParams) (thread.Page, error) {
		return thread.Page{}, s.Engine.Items(p.Thread, store.ItemFilter{Before: p.Before, From: p.From, Turn: p.Turn, Parent: p.Parent}, func(page thread.Page) {
			r.peer.Send(r.frame(page, nil))
			r.replied = true
		})
	})
	query(m, api.ThreadItem, plain, func(_ *request, p api.ItemRef) (thread.Item, error) { return s.Engine.Item(p.Thread, p.Seq) })

	command(m, api.DraftSave, once, func(_ *request, p api.DraftParams) error { return s.Store.SaveDraft(p.Owner, p.Draft) })
	query(m, api.DraftGet, plain, func(_ *request, p api.DraftRef) (thread.Draft, error) { return s.Store.Draft(p.Owner) })
}

// threadID makes a new thread's id from the call's, so that a repeat is harmless even after a restart.
func (r *request) threadID() string {
	sum := sha256.Sum256([]byte(r.id))
	return hex.EncodeToString(sum[:8])
}

func (s *server) createThread(r *request, p api.CreateParams) (thread.Thread, error) {
	if p.Settings.Backend == "" {
		p.Settings.Backend = s.Agents.Default(s.serving)
	}
	return s.CreateThread(s.serving, r.threadID(), p)
}
