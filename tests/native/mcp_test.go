package native

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/app/api"
	"reins/app/client"
	"reins/backends"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// thousandTools serves ten actions on each of a hundred kinds of record, in pages.
func thousandTools(t *testing.T) string {
	type record struct {
		ID string `json:"id"`
	}
	server := sdk.NewServer(&sdk.Implementation{Name: "erp"}, &sdk.ServerOptions{PageSize: 64, Instructions: strings.Repeat("Mind the ledger. ", 500)})
	for team := range strings.FieldsSeq("sales legal payroll support warehouse travel research design security marketing") {
		for thing := range strings.FieldsSeq("invoice contract ticket report budget meeting vendor asset policy survey") {
			for verb := range strings.FieldsSeq("create read update delete list archive approve reject export share") {
				name := verb + "_" + team + "_" + thing
				tool := &sdk.Tool{Name: name, Description: fmt.Sprintf("Use this to %s a %s of the %s team.", verb, thing, team)}
				sdk.AddTool(server, tool, func(_ context.Context, _ *sdk.CallToolRequest, in record) (*sdk.CallToolResult, record, error) {
					return nil, record{name + " of " + in.ID}, nil
				})
			}
		}
	}
	listener := httptest.NewServer(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil))
	t.Cleanup(func() { listener.CloseClientConnections(); listener.Close() })
	return listener.URL
}

func TestThousandMCPTools(t *testing.T) {
	url := thousandTools(t)
	onEach(t, everyAPI, func(s *scene) {
		s.Serve()
		rig.Call(s.Rig, api.MCPSave, api.MCPSaveParams{Name: "erp", Server: backends.MCPServer{URL: url}})
		const name = "mcp__erp__update_warehouse_vendor"
		// A turn waits only so long for a start, and a busy machine is slow.
		for early := s.thread(thread.ModeAsk); rig.Call(s.Rig, api.MCPList, api.None{})[0].Servers[0].State != backends.MCPConnected; {
			early.Complete(s.prompt(done))
		}
		th := s.thread(thread.ModeAsk)
		prompt := s.prompt(
			use("tool_search", map[string]any{"query": "update one of the warehouse's vendors"}),
			use("tool_call", map[string]any{"name": name, "arguments": map[string]any{"id": "V-7"}}), done)
		th.Send(prompt)
		th.Answer(th.Request(thread.RequestApproval), allow)
		call := th.Finish(thread.TurnCompleted).Calls()[1]
		rig.Equal(s.Rig, "the call", []string{string(call.Kind), call.Name, call.Input}, []string{"mcp", "erp/update_warehouse_vendor", `{"id":"V-7"}`})

		first, last := s.Model.Requests(prompt)[0], s.heard(prompt)
		s.t.Logf("the first request has %d bytes", first.Bytes)
		s.Want("a first request of at most 12 KB", first.Bytes <= 12_000)
		s.wantHeard(first, "erp: 1000 tools", true)
		rig.Equal(s.Rig, "the tools after a search", last.Tools, first.Tools)
		results := last.Texts(model.Result)
		s.wantIn("the best match", thread.Headline(results[0], 80), name)
		s.Want("the instructions, cut short", strings.Contains(results[0], "Mind the ledger.") && len(results[0]) < 5000)
		s.wantIn("the result", results[1], `{"id":"update_warehouse_vendor of V-7"}`)
		rig.Equal(s.Rig, "copies of the result", strings.Count(results[1], "V-7"), 1)
	})
}

func TestProjectsMCPServer(t *testing.T) {
	s := start(t, stage.OnMessages)
	script := filepath.Join(stage.Repository(), "tests/harnesses/node_modules/@modelcontextprotocol/server-everything/dist/index.js")
	th, project := s.thread(thread.ModeFull), s.AddProject(s.Project).ID
	for _, colour := range []string{"teal", "mauve"} {
		server := backends.MCPServer{Command: "node", Args: []string{script}, Env: map[string]string{"COLOUR": colour, "THEIRS": "${ANTHROPIC_API_KEY:-withheld}"}}
		s.WriteFiles(s.Project, files{".mcp.json": "\uFEFF" + rig.JSON(map[string]any{"mcpServers": map[string]any{"all": server}})})
		rig.Equal(s.Rig, "state", rig.Call(s.Rig, api.MCPList, api.None{})[1].Servers[0].State, backends.MCPNotTrusted)
		trust := rig.Call(s.Rig, api.ProjectTrust, api.PlaceRef{Project: project})
		rig.Equal(s.Rig, "what would run", rig.Only(s.Rig, "file", trust.Files).Runs, []string{"node " + script})
		rig.Call(s.Rig, api.ProjectSetTrust, api.SetTrustParams{Project: project, Hash: trust.Hash})
		// A turn waits only so long for a start, and a busy machine is slow.
		for th.Complete(s.prompt(done)); rig.Call(s.Rig, api.MCPList, api.None{})[1].Servers[0].State == backends.MCPStarting; {
			th.Complete(s.prompt(done))
		}
		heard := s.play(th, use("tool_call", map[string]any{"name": "mcp__all__get-env"}))
		s.wantHeard(heard, colour, true)
		s.wantHeard(heard, "withheld", true)
	}
}

func TestAgentCannotReachMCPSettings(t *testing.T) {
	s := start(t, stage.OnMessages)
	guest := s.DialFrom(s.thread(thread.ModeFull).ID)
	methods := slices.DeleteFunc(slices.Clone(api.Signatures), func(method api.Signature) bool { return !strings.HasPrefix(method.Name, "mcp.") })
	s.Want("methods to try", len(methods) > 0)
	for _, method := range methods {
		_, err := client.Call(s.Context(), guest, api.Method[api.None, any](method.Name), api.None{})
		s.Want(method.Name+" to be refused", thread.IsProblem(err, thread.ProblemForbidden))
	}
}
