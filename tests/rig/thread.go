package rig

import (
	"crypto/rand"
	"slices"

	"reins/app/api"
	"reins/app/client"
	"reins/thread"
)

// Thread is a subscription to one thread on a connection of its own, like a browser tab.
// Its view moves on only while the test waits, one change at a time, so a wait misses no state.
type Thread struct {
	ID  string
	Ref api.ThreadRef
	// View is the thread as of the last wait.
	View View

	rig    *Rig
	client *client.Client
	// sent is the id of the last message that was to begin a turn.
	sent     string
	answered []string
}

// NewThread creates a thread and watches it.
func (r *Rig) NewThread(project thread.Project, settings thread.Settings) *Thread {
	r.t.Helper()
	return r.Watch(Call(r, api.ThreadCreate, api.CreateParams{Project: project.ID, Settings: settings}).ID)
}

// Watch subscribes to a thread and waits for its snapshot, which leaves out folded items.
func (r *Rig) Watch(id string) *Thread {
	r.t.Helper()
	th := &Thread{ID: id, Ref: api.ThreadRef{Thread: id}, rig: r, client: r.Dial()}
	_, err := client.Call(r.Context(), th.client, api.ThreadSubscribe, th.Ref)
	r.Must(err)
	th.Until("the snapshot", func(v View) bool { return v.Thread.ID == id })
	return th
}

// Change gives the thread other settings.
func (th *Thread) Change(settings thread.Settings) {
	th.rig.t.Helper()
	Call(th.rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Settings: &settings})
}

// Until waits until the view meets a condition. If it never does, the test fails and shows the thread.
func (th *Thread) Until(what string, met func(View) bool) View {
	th.rig.t.Helper()
	ctx := th.rig.Context()
	for !met(th.View) {
		frame, ok := receive(ctx, th.client)
		if !ok {
			th.rig.t.Fatalf("gave up waiting for %s (socket gone: %t)\n%s", what, ctx.Err() == nil, th.View)
		}
		if frame.Change != nil {
			th.rig.Must(th.View.Apply(*frame.Change))
		}
	}
	return th.View
}

// Send queues a text and returns the message's id.
func (th *Thread) Send(text string) string {
	th.rig.t.Helper()
	return th.SendWith(api.SendParams{Text: text})
}

// SendWith sends a message to this thread and returns its id.
func (th *Thread) SendWith(params api.SendParams) string {
	th.rig.t.Helper()
	id := rand.Text()
	params.Thread = th.ID
	_, err := client.CallWithID(th.rig.Context(), th.client, id, api.ThreadSend, params)
	th.rig.Must(err)
	if !params.Steer {
		th.sent = id
	}
	return id
}

// Finish waits for the end of the turn of the last message sent, which must have that status.
func (th *Thread) Finish(status thread.TurnStatus) View {
	th.rig.t.Helper()
	return th.finish(status, func(turn thread.Turn) bool { return turn.Message == th.sent })
}

// FinishTurn waits for the end of the turn with that number, which must have that status.
func (th *Thread) FinishTurn(number int, status thread.TurnStatus) View {
	th.rig.t.Helper()
	return th.finish(status, func(turn thread.Turn) bool { return turn.Number == number })
}

func (th *Thread) finish(status thread.TurnStatus, wanted func(thread.Turn) bool) View {
	th.rig.t.Helper()
	return th.Until("the turn to end "+string(status), func(v View) bool {
		if request, open := th.unanswered(); open && !request.Detached {
			th.rig.t.Fatalf("the turn waits for an answer that the test did not expect\n%s", v)
		}
		at := slices.IndexFunc(v.Turns, wanted)
		if at < 0 || v.Turns[at].Status == thread.TurnRunning {
			return false
		}
		if v.Turns[at].Status != status {
			th.rig.t.Fatalf("turn %d ended %s, want %s\n%s", v.Turns[at].Number, v.Turns[at].Status, status, v)
		}
		return at < len(v.Turns)-1 || !v.Busy()
	})
}

// Complete sends a text and waits until its turn has completed.
func (th *Thread) Complete(text string) View {
	th.rig.t.Helper()
	th.Send(text)
	return th.Finish(thread.TurnCompleted)
}

// Request waits for a request that this view has not answered, which must be of that kind.
func (th *Thread) Request(kind thread.RequestKind) thread.Request {
	th.rig.t.Helper()
	th.Until("a request of kind "+string(kind), func(View) bool {
		_, open := th.unanswered()
		return open
	})
	request, _ := th.unanswered()
	if request.Kind != kind {
		th.rig.t.Fatalf("got a request of kind %s, want %s\n%s", request.Kind, kind, th.View)
	}
	return request
}

func (th *Thread) unanswered() (thread.Request, bool) {
	for _, request := range th.View.State.Requests {
		if !slices.Contains(th.answered, request.ID) {
			return request, true
		}
	}
	return thread.Request{}, false
}

// Answer answers a request.
func (th *Thread) Answer(request thread.Request, answer thread.Answer) {
	th.rig.t.Helper()
	Call(th.rig, api.RequestAnswer, api.AnswerParams{Thread: th.ID, Request: request.ID, Answer: answer})
	th.answered = append(th.answered, request.ID)
}

// Stop stops the running turn. A request that is open then counts as answered.
func (th *Thread) Stop() {
	th.rig.t.Helper()
	Call(th.rig, api.ThreadStop, th.Ref)
	for _, request := range th.View.State.Requests {
		th.answered = append(th.answered, request.ID)
	}
}

// Load returns the thread as a new client finds it, with its older, folded and nested items.
func (th *Thread) Load() View {
	th.rig.t.Helper()
	view := th.rig.Watch(th.ID).View
	th.loadInto(&view, api.ItemsParams{})
	for _, turn := range view.Turns {
		th.loadInto(&view, api.ItemsParams{Turn: turn.Number})
	}
	// Children follow their parent, so the loop comes to them too.
	for i := 0; i < len(view.Items); i++ {
		if item := view.Items[i]; item.Call != nil && item.Call.Kind == thread.ToolAgent {
			th.loadInto(&view, api.ItemsParams{Parent: item.Seq})
		}
	}
	return view
}

func (th *Thread) loadInto(view *View, params api.ItemsParams) {
	th.rig.t.Helper()
	params.Thread = th.ID
	for {
		page := Call(th.rig, api.ThreadItems, params)
		view.add(page)
		if !page.More {
			return
		}
		params.Before = page.Items[0].Seq
	}
}
