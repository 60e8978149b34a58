package codex

import (
	"context"
	"strings"

	"reins/thread"
)

// request has the fields of every server request that we answer.
type request struct {
	ItemID, Command, Cwd, Reason string
	ServerName, Message          string
	Meta                         struct {
		Kind string `json:"codex_approval_kind"`
		Tool string `json:"tool_name"`
	} `json:"_meta"`
	Questions []struct {
		ID, Header, Question string
		IsSecret             bool
		Options              []thread.Option
	}
}

// serve answers a request off the reading goroutine. Each handler is entered with s.mu held.
func (s *session) serve(a *agent, m message) {
	var handler func(context.Context, *agent, request) object
	switch m.Method {
	case "item/commandExecution/requestApproval", "item/fileChange/requestApproval":
		handler = s.approve
	case "mcpServer/elicitation/request":
		handler = s.elicit
	case "item/tool/requestUserInput":
		handler = s.askUser
	default:
		s.client.refuse(m)
		return
	}
	ctx, withdraw := context.WithCancel(a.turnLife)
	s.requests[string(m.ID)] = withdraw
	go s.client.process.Contain(func() {
		defer withdraw()
		var result object
		s.locked(func() {
			result = handler(ctx, a, decode[request](m.Params))
			delete(s.requests, string(m.ID))
		})
		s.client.reply(m, "result", result)
	})
}

// approve judges a call again as Codex is about to run it: a hook of the user's may have rewritten it,
// and only now is its shell known. It never accepts for good, which would write to the user's rules.
func (s *session) approve(ctx context.Context, a *agent, r request) object {
	c := a.calls[r.ItemID]
	if c == nil {
		return object{"decision": "decline"}
	}
	var askBecause string
	if r.Command != "" {
		c.tool = withCommand(c.tool, r.Command, r.Cwd)
		if strings.Contains(r.Reason, "` requires approval") {
			askBecause = "One of Codex's own rules asks for approval."
		} else {
			c.tool.Description = r.Reason
		}
	}
	if s.decide(ctx, c, askBecause) != "" {
		return object{"decision": "decline"}
	}
	return object{"decision": "accept"}
}

// elicit answers the approval of an MCP call, which names no item. A server's own form is declined.
func (s *session) elicit(ctx context.Context, a *agent, r request) object {
	if r.Meta.Kind != "mcp_tool_call" {
		s.notice("The MCP server " + r.ServerName + " asked for input that Reins cannot collect: " + r.Message)
		return object{"action": "decline"}
	}
	for _, c := range a.calls {
		if c.server == r.ServerName && (c.remoteTool == r.Meta.Tool || r.Meta.Tool == "") {
			if s.decide(ctx, c, "") == "" {
				return object{"action": "accept", "content": object{}}
			}
			break
		}
	}
	return object{"action": "decline"}
}

func (s *session) askUser(ctx context.Context, _ *agent, r request) object {
	var questions []thread.Question
	for _, asked := range r.Questions {
		questions = append(questions, thread.Question{Header: asked.Header, Text: asked.Question, Options: asked.Options, Secret: asked.IsSecret})
	}
	key := s.newKey()
	answer, err := s.unlocked(func() (thread.Answer, error) { return s.host.Ask(ctx, key, questions) })
	answers := object{}
	for i, asked := range r.Questions {
		switch {
		case err != nil:
		case answer.Accept && i < len(answer.Answers):
			answers[asked.ID] = object{"answers": append([]string{}, answer.Answers[i]...)}
		case answer.Reason != "":
			answers[asked.ID] = object{"answers": []string{answer.Reason}}
		}
	}
	return object{"answers": answers}
}
