package claude

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"reins/backends"
)

const internalError = -32603

// direct knows no proxy.
var direct = &http.Client{Transport: &http.Transport{}}

// relay takes an MCP message from the control protocol to Reins' tools, and returns the answer. Given
// the address instead, the harness would send its calls and the token to any proxy in its settings.
func relay(ctx context.Context, server *backends.ToolServer, message json.RawMessage) any {
	answer, err := post(ctx, server, message)
	if err != nil {
		var request struct{ ID any }
		decode(message, &request)
		return object{"jsonrpc": "2.0", "id": request.ID, "error": object{"code": internalError, "message": err.Error()}}
	}
	return answer
}

func post(ctx context.Context, server *backends.ToolServer, message []byte) (answer json.RawMessage, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, server.URL, bytes.NewReader(message))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Authorization": {"Bearer " + server.Token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	response, err := direct.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	switch response.StatusCode {
	case http.StatusAccepted: // The harness waits for an answer even to a notification.
		return json.RawMessage(`{"jsonrpc":"2.0","id":0,"result":{}}`), nil
	case http.StatusOK:
		err = json.NewDecoder(response.Body).Decode(&answer)
		return answer, err
	}
	return nil, fmt.Errorf("the tool server answered %s", response.Status)
}
