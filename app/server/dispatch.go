package server

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"

	"reins/app/api"
	"reins/thread"
)

// manner is how a method is run. A client's calls run in order, each to its end, unless they are slow.
type manner int

const (
	// plain calls may be repeated freely.
	plain manner = 0
	// once calls give a repeat the reply of the first.
	once manner = 1 << iota
	// slow calls may wait for a process or a large folder.
	slow
)

type method struct {
	manner manner
	run    func(*request, json.RawMessage) (any, error)
}

// request is one call on a connection.
type request struct {
	*connection
	id string
	// replied is set by a method that had to reply under a lock.
	replied bool
}

// query adds a method that has a result.
func query[P, R any](methods map[string]method, name api.Method[P, R], how manner, run func(*request, P) (R, error)) {
	methods[string(name)] = method{how, func(r *request, raw json.RawMessage) (any, error) {
		var params P
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &params); err != nil {
				return nil, thread.Invalidf("The parameters of `%s` are wrong: %v.", name, err)
			}
		}
		if r.guest != nil {
			if err := r.guest.admit(string(name), &params); err != nil {
				return nil, err
			}
		}
		return run(r, params)
	}}
}

// command adds a method that has none.
func command[P any](methods map[string]method, name api.Method[P, api.None], how manner, run func(*request, P) error) {
	query(methods, name, how, func(r *request, params P) (api.None, error) { return api.None{}, run(r, params) })
}

func (s *server) allMethods() map[string]method {
	methods := map[string]method{}
	s.addAppMethods(methods)
	s.addDeviceMethods(methods)
	s.addModelMethods(methods)
	s.addExtraToolMethods(methods)
	s.addProjectMethods(methods)
	s.addThreadMethods(methods)
	s.addWorktreeMethods(methods)
	s.addTurnMethods(methods)
	s.addHandoffMethods(methods)
	s.addGoalMethods(methods)
	s.addTerminalMethods(methods)
	s.addMCPMethods(methods)
	s.addMemoryMethods(methods)
	s.addProfileMethods(methods)
	s.addRuleMethods(methods)
	s.addScheduleMethods(methods)
	s.addContextMethods(methods)
	s.addChangesMethods(methods)
	s.addUsageMethods(methods)
	s.addHistoryMethods(methods)
	s.addImportMethods(methods)
	s.addShipMethods(methods)
	s.addSearchMethods(methods)
	s.addRewindMethods(methods)
	s.addRaceMethods(methods)
	return methods
}

func (c *connection) dispatch(call api.Call) {
	r := &request{connection: c, id: call.ID}
	m, known := c.methods[call.Method]
	if !known {
		c.peer.Send(r.frame(nil, thread.Problemf(thread.ProblemNotFound, "This server has no method `%s`.", call.Method).WithRemedy("Run `reins stop`, then open Reins again.")))
		return
	}
	if err := c.admitDevice(call.Method); err != nil {
		c.peer.Send(r.frame(nil, err))
		return
	}
	if !c.clients.hold() {
		return // The server is stopping. A page repeats the call to the next.
	}
	run := func() api.Frame {
		var result any
		err := thread.Safely(func() (err error) { result, err = m.run(r, call.Params); return err })
		return r.frame(result, err)
	}
	if m.manner&once != 0 {
		run = c.repeats.first(call.ID, run)
	}
	reply := func() {
		defer c.clients.release()
		if frame := run(); !r.replied {
			c.peer.Send(frame)
		}
	}
	if m.manner&slow != 0 {
		c.tasks.Go(reply)
	} else {
		reply()
	}
}

func (r *request) frame(result any, err error) api.Frame {
	frame := api.Frame{ID: r.id}
	if err == nil {
		frame.Result, err = json.Marshal(result)
	}
	if err != nil {
		if frame.Error = thread.AsProblem(err); frame.Error.Code == thread.ProblemInternal && !errors.Is(err, context.Canceled) {
			slog.Error("serve a call", "error", err)
		}
	}
	return frame
}

// repeats remembers the latest calls, which a client sends again when its socket broke before the reply.
type repeats struct {
	mu      sync.Mutex
	replies map[string]func() api.Frame
	ids     [1024]string
	next    int
}

// first returns a function that runs the first call with that id, or waits for it.
func (r *repeats) first(id string, run func() api.Frame) func() api.Frame {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.replies == nil {
		r.replies = map[string]func() api.Frame{}
	}
	if r.replies[id] == nil {
		delete(r.replies, r.ids[r.next])
		r.replies[id], r.ids[r.next], r.next = sync.OnceValue(run), id, (r.next+1)%len(r.ids)
	}
	return r.replies[id]
}
