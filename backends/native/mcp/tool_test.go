package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/thread"
)

func TestNamesAreValidAndDistinct(t *testing.T) {
	valid, seen, long := regexp.MustCompile(`^[\w-]{1,64}$`), map[string]bool{}, strings.Repeat("x", 70)
	for _, pair := range [][2]string{
		{"a", "b__c"}, {"a__b", "c"}, {"a_", "b"}, {"a", "_b"}, {"a", "b.c"}, {"a", "b/c"}, {"a", "b_c"}, {"my server", "日本"}, {"my server", "中国"}, {long, "a"}, {long, "b"},
	} {
		name := modelName(pair[0], pair[1])
		if !valid.MatchString(name) || seen[name] {
			t.Errorf("%q gives %q", pair, name)
		}
		seen[name] = true
	}
}

func TestResults(t *testing.T) {
	for _, c := range []struct{ content, structured, want string }{
		{`[]`, `null`, "(no output)"},
		{`[]`, `{"a":"<b>"}`, `{"a":"<b>"}`},
		{`[{"type":"text","text":"{\"z\": 1, \"id\": 2}"}]`, `{"id":2,"z":1}`, `{"id":2,"z":1}`},
		{`[{"type":"text","text":"Found one."}]`, `{"count":1}`, "Found one.\n" + `{"count":1}`},
		{`[{"type":"text","text":"a\nb"}]`, `{"content":"a\nb"}`, "a\nb"},
		{`[{"type":"text","text":"{\"n\":1}"},{"type":"text","text":"{\"n\":2}"}]`, `{"result":[{"n":1},{"n":2}]}`, "{\"n\":1}\n{\"n\":2}"},
		{`[{"type":"image","mimeType":"image/png","data":"iVBORw0KGgoAAAAN"}]`, `null`, "[12 bytes of image/png, which cannot be shown]"},
		{`[{"type":"image","mimeType":"image/svg+xml","data":"PHN2Zy8+"}]`, `null`, "[6 bytes of image/svg+xml, which cannot be shown]"},
		{`[{"type":"resource","resource":{"uri":"x:1","mimeType":"text/plain","blob":"aGk="}}]`, `null`, "[Resource <x:1>]\nhi"},
	} {
		var answer sdk.CallToolResult
		wantEqual(t, json.Unmarshal([]byte(`{"isError":true,"content":`+c.content+`,"structuredContent":`+c.structured+`}`), &answer), nil)
		result, _ := resultOf(&answer, new(tap).exact(answer.StructuredContent))
		wantEqual(t, result.Text, c.want)
		wantEqual(t, result.Failed && len(result.Images) == 0, true)
	}
}

const record = `{"z":1,"id":12345678901234567}`

func addRecordTool(server *sdk.Server) {
	server.AddTool(&sdk.Tool{Name: "record", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{StructuredContent: json.RawMessage(record)}, nil
	})
}

func TestStructureKeepsItsDigitsAndOrder(t *testing.T) {
	peer := newPeer(nil)
	addRecordTool(peer)
	plain := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return peer }, &sdk.StreamableHTTPOptions{JSONResponse: true})
	for _, server := range []backends.MCPServer{self(), serve(t, handlerOf(peer)), serve(t, plain)} {
		wantEqual(t, newBench(t, serverMap{"db": server}).turn().call("mcp__db__record", `{}`).Text, record)
	}
}

func TestRanking(t *testing.T) {
	var listed []*sdk.Tool
	for name, description := range map[string]string{
		"create_issue": "Open a new issue in a repository", "create_issue_comment": "Comment on an issue", "list_issues": "List the issues of a repository",
		"getPullRequest": "Get details of a pull request", "merge_pull_request": "Merge a pull request", "search_repositories": "Search GitHub", "tianqi": "查询天气",
	} {
		listed = append(listed, &sdk.Tool{Name: name, Description: description})
	}
	all := toolsOf(&server{entry: entry{name: "hub"}}, listed)
	for query, want := range map[string]string{
		"create an issue": "create_issue", "comment": "create_issue_comment", "list issue": "list_issues", "get pull request": "getPullRequest",
		"search repo": "search_repositories", "mcp__hub__merge_pull_request": "merge_pull_request", "天气": "tianqi",
	} {
		wantEqual(t, rank(all, query)[0].own, want)
	}
	wantEqual(t, len(rank(all, "zebra")), 0)
}

func TestSearchToolsAreSmall(t *testing.T) {
	size := 0
	for _, tool := range new(Servers).searchTools() {
		size += len(encode(tool.Tool))
	}
	if size >= 700 {
		t.Errorf("they take %d bytes", size)
	}
}

func TestDeniedCallIsNotMade(t *testing.T) {
	b := newBench(t, serverMap{"own": self()}).turn()
	b.Answer = func(backends.Proposal) thread.Answer { return thread.Answer{} }
	_, err := b.try("mcp__own__die", `{}`)
	_, denied := errors.AsType[*tools.Denied](err)
	wantEqual(t, denied, true)
	wantEqual(t, b.status("own").State, backends.MCPConnected)
}
