package codex

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"net"
	"net/http"
	"time"
)

const (
	loopback   = "127.0.0.1"
	hookServer = "reins_policy"
	// beforeTool judges a call, and afterTool hears that one succeeded.
	beforeTool = "decide"
	afterTool  = "succeeded"
	// hookTimeout is how long, in seconds, a call may wait for the user. Then it is blocked.
	hookTimeout = 30 * 24 * 60 * 60
)

// hookCall is what Codex's hooks say of a tool call.
type hookCall struct {
	ThreadID string `json:"-"`
	ID       string
	Tool     string
	// Dir is the folder that a command or patch really works in.
	Dir   string
	Input json.RawMessage
}

// hookHandler is the session as its hooks see it.
type hookHandler interface {
	// before returns why the call must not run, or "".
	before(ctx context.Context, call hookCall) string
	after(call hookCall)
}

// hookArgs define our hooks. Codex runs them only on threads whose configuration trusts their hashes.
func hookArgs() []string {
	hook := func(tool, matcher, onFailure string) []object {
		handler := object{
			"type": "mcp_tool", "server": hookServer, "tool": tool, "timeout": hookTimeout,
			"input": object{"id": "${tool_use_id}", "tool": "${tool_name}", "input": "${tool_input}", "dir": "${cwd}"},
		}
		if onFailure != "" {
			handler["onFailure"] = onFailure
		}
		return []object{{"matcher": matcher, "hooks": []object{handler}}}
	}
	// Commands report their own outcome, so they are spared the second round trip. The pattern language has no negation.
	const notBash = "^[^B]"
	args := append([]string{"--enable", "hooks"}, override("hooks.PreToolUse", hook(beforeTool, "*", "block"))...)
	return append(args, override("hooks.PostToolUse", hook(afterTool, notBash, ""))...)
}

// hooks is the MCP server that one session's hooks call. It lists no tools, so the model cannot call it.
type hooks struct {
	handler       hookHandler
	url           string
	authorization string
	server        *http.Server
}

func serveHooks(handler hookHandler) (*hooks, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		return nil, err
	}
	h := &hooks{handler: handler, url: "http://" + listener.Addr().String() + "/mcp", authorization: "Bearer " + rand.Text()}
	h.server = &http.Server{Handler: h, ReadHeaderTimeout: time.Minute}
	go func() { _ = h.server.Serve(listener) }() // Without the server, Codex blocks every call.
	return h, nil
}

// config is the server's entry in a thread's configuration, which travels on stdin.
func (h *hooks) config() object {
	return object{
		"url": h.url, "http_headers": object{"Authorization": h.authorization},
		"enabled": true, "required": true, "tool_timeout_sec": hookTimeout,
	}
}

func (h *hooks) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request message
	switch {
	case subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte(h.authorization)) != 1:
		http.Error(w, "wrong token", http.StatusForbidden)
	case r.Method != http.MethodPost:
		http.Error(w, "only POST is served", http.StatusMethodNotAllowed)
	case json.NewDecoder(r.Body).Decode(&request) != nil:
		http.Error(w, "the body is not a JSON-RPC message", http.StatusBadRequest)
	case request.ID == nil:
		w.WriteHeader(http.StatusAccepted)
	default:
		field, value := h.answer(r.Context(), request)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(object{"jsonrpc": "2.0", "id": request.ID, field: value}) // A lost answer blocks the call.
	}
}

func (h *hooks) answer(ctx context.Context, request message) (field string, value object) {
	params := decode[struct {
		ProtocolVersion, Name string
		Arguments             hookCall
		Meta                  struct{ ThreadID string } `json:"_meta"`
	}](request.Params)
	call := params.Arguments
	call.ThreadID = params.Meta.ThreadID
	switch {
	case request.Method == "initialize":
		return "result", object{
			"protocolVersion": params.ProtocolVersion, "capabilities": object{"tools": object{}},
			"serverInfo": object{"name": hookServer, "version": "1"},
		}
	case request.Method == "ping":
		return "result", object{}
	case request.Method == "tools/list":
		return "result", object{"tools": []object{}}
	case request.Method == "tools/call" && params.Name == afterTool:
		h.handler.after(call)
		return "result", verdict("")
	case request.Method == "tools/call" && params.Name == beforeTool:
		if call.ThreadID == "" || call.ID == "" || call.Tool == "" || call.Dir == "" {
			return "result", verdict(unreadable)
		}
		return "result", verdict(h.handler.before(ctx, call))
	}
	return "error", unsupported(request.Method)
}

// verdict is a hook's output. Codex knows no "allow": an empty object lets the call go on.
func verdict(refusal string) object {
	output := object{}
	if refusal != "" {
		output["hookSpecificOutput"] = object{"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": refusal}
	}
	return object{"content": []object{{"type": "text", "text": encode(output)}}}
}
