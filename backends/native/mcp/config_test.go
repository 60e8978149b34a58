package mcp

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"reins/backends"
	"reins/tests/stage"
)

func (b *bench) write(name, content string) {
	if err := stage.WriteFiles(b.Dir, map[string]string{name: content}); err != nil {
		b.t.Fatal(err)
	}
}

func TestProjectFileAsUsersSaveIt(t *testing.T) {
	const clean = "{\n\"mcpServers\": {\n\"a\": {\"command\": \"npx\", \"args\": [\"é\"], \"timeout\": 5},\n\"b\": {\"URL\": \"https://b.test\"}}}\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, content := range []string{clean, "\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide} {
		b := newBench(t, nil)
		b.write(".git/HEAD", "")
		b.write(projectFile, content)
		files, _ := ProjectConfig(filepath.Join(b.Dir, "web"))
		wantEqual(t, fmt.Sprintf("%q", files[0].Runs), `["npx é" "https://b.test"]`)
	}
}

func TestMalformedProjectFile(t *testing.T) {
	good, _ := json.Marshal(self())
	for content, want := range map[string]struct {
		notice string
		tools  int
	}{
		"":                        {},
		"{\n\"mcpServers\": {,}}": {notice: "line 2: "},
		"[]":                      {notice: "needs an object"},
		`{"mcpServers": {"a": {"command": "x", "args": "y"}, "b": ` + string(good) + `}}`: {"in `a`, args needs a list", 4},
	} {
		b := newBench(t, nil)
		b.write(projectFile, content)
		wantIn(t, b.turn().offer.Notices, want.notice)
		wantEqual(t, len(b.offer.Notices) > 0, want.notice != "")
		wantEqual(t, len(b.offer.Tools), want.tools)
	}
}

func TestProjectServersNeedTrust(t *testing.T) {
	const failing = `{"mcpServers": {"x": {"command": "no-such-program"}}}`
	b := newBench(t, serverMap{"x": self()})
	b.write(projectFile, failing)
	b.Trusted = false
	wantEqual(t, len(b.turn().offer.Tools), 4)
	wantIn(t, b.registry.TestProjects(t.Context(), b.Place, "x"), "not trusted")
	listed, _ := b.registry.Projects(b.Dir, func() bool { return false })
	wantEqual(t, listed[0].State, backends.MCPNotTrusted)

	b.servers, b.Trusted = nil, true
	wantIn(t, b.turn().offer.Notices, "no-such-program")

	b = newBench(t, nil).turn()
	b.write(projectFile, failing)
	wantEqual(t, len(b.turn().offer.Notices), 0)
}

func TestImport(t *testing.T) {
	const entry = `"db": {"command": "npx", "args": ["db"]}`
	for _, snippet := range []string{
		`{"mcpServers": {` + entry + `}}`, `{"inputs": [], "servers": {` + entry + `}}`, `{"mcp": {"servers": {` + entry + `}}}`,
		`{` + entry + `}`, entry + ",\r\n", `"mcpServers": {` + entry + `}`,
	} {
		b := newBench(t, nil)
		names, err := b.registry.Import(snippet)
		wantEqual(t, fmt.Sprint(names, err, b.stored["db"].Args), "[db] <nil> [db]")
	}
	for snippet, cause := range map[string]string{
		"npx db":                               "line 1",
		"{}":                                   "names no server",
		`{"command": "npx"}`:                   "in `command`",
		entry + `, "x": {}`:                    "neither a `command` nor a `url`",
		entry + `, "taken": {"command": "sh"}`: "already an MCP server `taken`",
	} {
		b := newBench(t, serverMap{"taken": self()})
		_, err := b.registry.Import(snippet)
		wantIn(t, err, cause)
		wantEqual(t, len(b.stored), 1)
	}
}

func TestStoredValuesAreKeptAndNeverListed(t *testing.T) {
	b := newBench(t, serverMap{"old": {Command: "x", Env: map[string]string{"KEPT": "one", "CHANGED": "two", "DROPPED": "three"}}})
	listed, _ := b.registry.Own()
	server := listed[0].Server
	wantEqual(t, fmt.Sprint(server.Env), "map[CHANGED: DROPPED: KEPT:]")
	server.Env["CHANGED"] = "four"
	delete(server.Env, "DROPPED")
	wantEqual(t, b.registry.Save("old", "new", server), nil)
	wantEqual(t, fmt.Sprint(len(b.stored), b.stored["new"].Env), "1 map[CHANGED:four KEPT:one]")
}
