package codex

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"reins/backends/diffs"
	"reins/backends/paths"
	"reins/thread"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func expect[T any](t *testing.T, name string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
	}
}

func TestNormalize(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: b\n*** Move to: ../a\n@@\n-x\n+y\n*** End Patch"
	edit := thread.ToolCall{Kind: thread.ToolEdit, Name: "apply_patch", Title: "/w/sub/b", Paths: []string{"/w/a", "/w/sub/b"}}
	shell := func(command string) thread.ToolCall {
		return thread.ToolCall{Kind: thread.ToolShell, Name: "exec_command", Title: command, Dir: "/w/sub"}
	}
	for _, command := range []string{
		"ls",
		"apply_patch <<EOF\n" + patch + "\nEOF",
		"apply_patch <<'EOF'\n" + patch + "\nEOF\ntouch c",
		"apply_patch <<'EOF'\n" + patch + "\nEOF\ntouch c\n" + patch + "\nEOF",
	} {
		expect(t, command, normalized(t, "Bash", object{"command": command}), shell(command))
	}
	for _, test := range []struct {
		tool  string
		input object
		want  thread.ToolCall
	}{
		{"apply_patch", object{"command": patch}, edit},
		{"Bash", object{"command": "apply_patch <<'EOF'\n" + patch + "\nEOF\n"}, edit},
		{"view_image", object{"path": "~/p.png"}, thread.ToolCall{Kind: thread.ToolRead, Name: "view_image", Title: "/h/p.png", Paths: []string{"/h/p.png"}}},
		{"mcp__db__run__sql", nil, thread.ToolCall{Kind: thread.ToolMCP, Name: "db/run__sql", Title: "db/run__sql"}},
		{"collaborationspawn_agent", object{"task_name": "look"}, thread.ToolCall{Kind: thread.ToolAgent, Name: "spawn_agent", Title: "look"}},
		{"teleport", nil, thread.ToolCall{Kind: thread.ToolOther, Name: "teleport", Title: "teleport"}},
	} {
		expect(t, test.tool, normalized(t, test.tool, test.input), test.want)
	}
}

func normalized(t *testing.T, tool string, input object) thread.ToolCall {
	t.Helper()
	call, _, ok := normalize(hookCall{Tool: tool, Dir: "/w/sub", Input: []byte(encode(input))}, "/h")
	expect(t, tool+" is readable", ok, true)
	call.Input, call.Outcome, call.Diffs = "", "", nil
	return call
}

func TestCallsThatCannotBeJudgedAreUnreadable(t *testing.T) {
	for tool, input := range map[string]string{"Bash": `{"command":["ls"]}`, "apply_patch": `{"command":"no patch"}`, "view_image": `{}`} {
		_, _, ok := normalize(hookCall{Tool: tool, Dir: "/w", Input: []byte(input)}, "")
		expect(t, tool, ok, false)
	}
}

func TestOnlyCodexsOwnToolsAreBookkeeping(t *testing.T) {
	for tool, want := range map[string]bool{
		"update_plan": true, "collaborationwait_agent": true, "clocksleep": true,
		"mcp__chat__send_message": false, "collaborationspawn_agent": false, "Bash": false,
	} {
		expect(t, tool, isBookkeeping(tool), want)
	}
}

func TestOnlyAPOSIXShellIsUnwrapped(t *testing.T) {
	for wrapped, want := range map[string]string{
		`/bin/bash -lc 'echo "$HOME" *'`: `echo "$HOME" *`,
		`/bin/zsh -c "echo 'a' "'$b'`:    `echo 'a' $b`,
		`/usr/bin/pwsh -Command ls`:      `/usr/bin/pwsh -Command ls`,
		`/usr/bin/fish -c ls`:            `/usr/bin/fish -c ls`,
	} {
		got := withCommand(thread.ToolCall{Title: "ls", Dir: "/w"}, wrapped, "/other")
		expect(t, wrapped, got, thread.ToolCall{Kind: thread.ToolShell, Title: want, Dir: "/other"})
	}
}

func TestParsePatch(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"old": "x\n", "long": "a\nx\nb\nc\nd\ne\nf\nx\n", "dos": "a\r\nx\r\n"})
	at := func(path string) string { return paths.Absolute(dir, path) }
	for body, want := range map[string]thread.FileDiff{
		"*** Add File: new\n+*** Delete File: old\n":      {Path: at("new"), Change: thread.FileAdded, Patch: "@@ -0,0 +1 @@\n+*** Delete File: old\n", Added: 1},
		"*** Add File: old\n+y\n":                         {Path: at("old"), Change: thread.FileUpdated, Patch: "@@ -1 +1 @@\n-x\n+y\n", Added: 1, Removed: 1},
		"  *** Delete File: old \r\n":                     {Path: at("old"), Change: thread.FileDeleted, Patch: "@@ -1 +0,0 @@\n-x\n", Removed: 1},
		"*** Update File: old\n*** Move to: /b\n@@\n x\n": {Path: at("old"), MovedTo: "/b", Change: thread.FileUpdated},
		"*** Update File: dos\n@@\n-x\n+y\n":              {Path: at("dos"), Change: thread.FileUpdated, Patch: "@@ -1,2 +1,2 @@\n a\n-x\n+y\n", Added: 1, Removed: 1},
		"*** Update File: long\n@@ f\n-x\n+y\n":           {Path: at("long"), Change: thread.FileUpdated, Patch: "@@ -5,4 +5,4 @@\n d\n e\n f\n-x\n+y\n", Added: 1, Removed: 1},
		"*** Update File: long\n@@\n-absent\n+y\n":        {Path: at("long"), Change: thread.FileUpdated, Patch: "@@ -1 +1 @@\n-absent\n+y\n", Added: 1, Removed: 1},
	} {
		expect(t, body, diffs.ParsePatch("*** Begin Patch\n"+body+"*** End Patch\n", at), []thread.FileDiff{want})
	}
}
