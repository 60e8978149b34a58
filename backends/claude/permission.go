package claude

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"

	"reins/backends"
	"reins/thread"
)

// controlRequest is a question from the harness: our PreToolUse hook, a permission prompt that follows it, or a message for our tools.
type controlRequest struct {
	Subtype    string          `json:"subtype"`
	ToolUseID  string          `json:"tool_use_id"`
	ToolName   string          `json:"tool_name"`
	Input      object          `json:"input"`
	AgentID    string          `json:"agent_id"`
	Reason     string          `json:"decision_reason"`
	ReasonType string          `json:"decision_reason_type"`
	Server     string          `json:"server_name"`
	Message    json.RawMessage `json:"message"`
}

// responder works out a reply. It may block, so it runs off the reader and without the lock.
type responder func(ctx context.Context) object

func (s *session) onControlRequest(e *event) {
	request := cmp.Or(e.Request, &controlRequest{})
	var respond responder
	switch request.Subtype {
	case "hook_callback":
		respond = s.onHook(request)
	case "can_use_tool":
		respond = s.onPrompt(request)
	case "mcp_message":
		if s.toolServer != nil && request.Server == s.toolServer.Name {
			respond = func(ctx context.Context) object {
				return object{"mcp_response": relay(ctx, s.toolServer, request.Message)}
			}
		}
	case "elicitation":
		s.addItem("", thread.Item{Kind: thread.ItemNotice, Text: "An MCP server asked for input through a form, which Reins declined."})
		respond = always(object{"action": "decline"})
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.questions[e.RequestID] = cancel
	s.workers.Go(func() {
		defer cancel()
		reply := object{"subtype": "error", "request_id": e.RequestID, "error": "Reins does not support this request."}
		if respond != nil {
			s.process.Contain(func() { reply = object{"subtype": "success", "request_id": e.RequestID, "response": respond(ctx)} })
		}
		s.mu.Lock()
		delete(s.questions, e.RequestID)
		s.mu.Unlock()
		if ctx.Err() == nil {
			_ = s.process.WriteJSON(ctx, object{"type": "control_response", "response": reply}) // reportExit tells of a dead harness.
		}
	})
}

func always(reply object) responder { return func(context.Context) object { return reply } }

func hookReply(decision, reason string) object {
	return object{"hookSpecificOutput": object{"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}}
}

// onHook decides every call. The hook is held open meanwhile, since the user's own hooks could answer a prompt for us.
func (s *session) onHook(request *controlRequest) responder {
	hook := request.Input
	name, key := hook.text("tool_name"), cmp.Or(request.ToolUseID, hook.text("tool_use_id"))
	input, readable := hook["tool_input"].(map[string]any)
	if name == "" || key == "" || !readable {
		return always(hookReply("deny", "Reins could not read this call, so it was not allowed."))
	}
	if server, _ := hook["mcp_server"].(map[string]any); s.toolServer != nil && server["name"] == s.toolServer.Name && server["source"] != "sdk" {
		return always(hookReply("deny", "This MCP server has the name of Reins' own. It must be renamed."))
	}
	dir := cmp.Or(hook.text("cwd"), s.dir)
	if agent := hook.text("agent_id"); agent == "" {
		s.dir, s.transcript = dir, hook.text("transcript_path")
	}
	c := s.track(key, s.tasks.calls[hook.text("agent_id")], name, input, dir)
	switch {
	case name == questionTool || name == planTool:
		return always(hookReply("ask", "Only the user can answer."))
	case c.hidden:
		return always(hookReply("allow", ""))
	}
	allowing := hookReply("allow", "")
	if name == skillTool {
		if files := plainSkill(input, configDirs(s.place, s.env)); files != nil {
			// With no decision from the hook, the harness still prompts if the skill that it picks has powers.
			c.Kind, c.Paths, allowing = thread.ToolRead, files, object{}
			s.show(c)
		}
	}
	var askBecause string
	if c.Kind == thread.ToolAgent && c.input.text("isolation") != "" && s.mode != thread.ModeFull {
		askBecause = "The subagent would work apart, in a new git worktree or on a remote machine."
	}
	return func(ctx context.Context) object {
		if allowed, reason := s.decide(ctx, c, askBecause); !allowed {
			return hookReply("deny", reason)
		}
		return allowing
	}
}

// allow never passes on the harness's suggested rules, which it would write to the user's settings.
func allow() object { return object{"behavior": "allow"} }

func deny(reason string) object { return object{"behavior": "deny", "message": reason} }

func (s *session) onPrompt(request *controlRequest) responder {
	key := cmp.Or(request.ToolUseID, rand.Text())
	switch request.ToolName {
	case questionTool:
		return func(ctx context.Context) object { return s.ask(ctx, key, request.Input) }
	case planTool:
		// With no plan file, the model is told to give the plan in its reply.
		plan := cmp.Or(request.Input.text("plan"), s.stream.lastText)
		return func(ctx context.Context) object { return s.proposePlan(ctx, key, plan) }
	}
	known, dir := s.calls[key], s.dir
	if known != nil {
		dir = cmp.Or(known.Dir, dir)
	}
	c, askBecause := s.track(key, s.tasks.calls[request.AgentID], request.ToolName, request.Input, dir), request.askBecause()
	if c.hidden && askBecause == "" {
		return always(allow())
	}
	c.hidden = false
	return func(ctx context.Context) object {
		allowed, reason := s.decide(ctx, c, askBecause)
		if known == nil { // A prompt that belongs to no call, such as the sandbox's for a host, gets no result.
			s.mu.Lock()
			defer s.mu.Unlock()
			s.finish(c, cmp.Or(c.refused, thread.OutcomeOK))
		}
		if !allowed {
			return deny(reason)
		}
		return allow()
	}
}

func (r *controlRequest) askBecause() string {
	switch r.ReasonType {
	case "rule":
		return "An `ask` rule in your " + label + " settings covers this call."
	case "hook":
		return strings.TrimSpace("One of your " + label + " hooks asks about this call. " + r.Reason)
	default:
		return ""
	}
}

const unanswered = "No answer came from the user."

func (s *session) proposal(c *call, askBecause string) backends.Proposal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return backends.Proposal{Key: c.key, ParentKey: c.parent, Call: c.snapshot(), AskBecause: askBecause, Own: s.ownFolders()}
}

// decide puts a call to the host and returns, if it is not allowed, what to tell the model.
func (s *session) decide(ctx context.Context, c *call, askBecause string) (allowed bool, reason string) {
	proposal := s.proposal(c, askBecause)
	if call := &proposal.Call; call.Kind == thread.ToolEdit && call.Diffs == nil {
		preview := previewEdit(call.Name, call.Paths[0], c.input)
		call.Diffs = []thread.FileDiff{preview}
		s.mu.Lock()
		c.Diffs = []thread.FileDiff{preview}
		s.mu.Unlock()
	}
	answer, err := s.host.Decide(ctx, proposal)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case err != nil:
		c.refused = thread.OutcomeInterrupted
		return false, unanswered
	case !answer.Accept:
		c.refused = thread.OutcomeDenied
		return false, strings.TrimSpace("This call was denied. " + answer.Reason)
	default:
		return true, ""
	}
}
