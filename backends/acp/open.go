package acp

import (
	"cmp"
	"context"
	"errors"

	sdk "github.com/coder/acp-go-sdk"

	"reins/thread"
)

// greet makes a new session or resumes one.
func (s *session) greet(ctx context.Context) error {
	hello, err := ask[greeting](ctx, s.peer, sdk.AgentMethodInitialize, sdk.InitializeRequest{
		ProtocolVersion: sdk.ProtocolVersionNumber, ClientInfo: &sdk.Implementation{Name: "reins", Version: "1"},
	})
	if err != nil {
		return s.startProblem(err)
	}
	s.info.Version, s.can = hello.AgentInfo.Version, hello.AgentCapabilities
	if hello.ProtocolVersion != sdk.ProtocolVersionNumber {
		return thread.Invalidf("%s speaks version %d of the Agent Client Protocol, and Reins version %d.", s.label, hello.ProtocolVersion, sdk.ProtocolVersionNumber)
	}

	method, params := sdk.AgentMethodSessionNew, object{"cwd": s.launch.Dir, "mcpServers": s.servers()}
	saved := decode[handle]([]byte(s.launch.Resume))
	id := saved.Session
	if id != "" {
		method, params["sessionId"] = sdk.AgentMethodSessionLoad, id
		if s.can.SessionCapabilities.Resume != nil { // It spares the replay.
			method = sdk.AgentMethodSessionResume
		}
	}
	result, err := ask[opened](ctx, s.peer, method, params)
	if refusal, refused := errors.AsType[*sdk.RequestError](err); refused && id != "" && refusal.Code != authRequired {
		problem := thread.Problemf(thread.ProblemSessionLost, "%s can no longer resume its session.", s.label)
		problem.Detail = cause(refusal)
		return problem
	} else if err != nil {
		return s.startProblem(err)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.plugged && !s.pluginRuns {
		return thread.Invalidf("%s did not load the plugin by which Reins judges its calls.", s.label).
			WithRemedy("Unset `OPENCODE_PURE` if it is set, and update %s.", s.label)
	}
	s.id, s.planning = cmp.Or(id, result.SessionID), saved.Planning
	s.noteModels(result)
	if s.standard = s.model; s.model == "unknown/unknown" { // OpenCode has no provider.
		return s.signedOut("")
	}
	if s.modelCalled(saved.Standard).Label != "" {
		s.standard = saved.Standard
	}
	return nil
}

func (s *session) servers() []object {
	servers := append([]object{}, s.launch.servers...)
	if own := s.launch.ToolServer; own != nil && s.can.MCPCapabilities.HTTP {
		headers := []object{{"name": "Authorization", "value": "Bearer " + own.Token}}
		servers = append(servers, object{"type": "http", "name": own.Name, "url": own.URL, "headers": headers})
	}
	return servers
}
