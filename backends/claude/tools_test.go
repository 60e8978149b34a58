package claude

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"reins/thread"
)

func TestDescribe(t *testing.T) {
	type call = thread.ToolCall
	for _, test := range []struct {
		name  string
		input object
		want  call
	}{
		{"Bash", object{"command": "rm x", "Command": "ls"}, call{Kind: thread.ToolShell, Title: "rm x", Dir: "/p"}},
		{"Monitor", object{"command": "tail x", "description": "Watch"}, call{Kind: thread.ToolShell, Title: "tail x", Description: "Watch", Dir: "/p"}},
		{"NewShell", object{"command": "ls"}, call{Kind: thread.ToolShell, Title: "ls", Dir: "/p"}},
		{"Read", object{"file_path": " ~/.ssh/key "}, call{Kind: thread.ToolRead, Title: "/h/.ssh/key", Paths: []string{"/h/.ssh/key"}}},
		{"Write", object{"file_path": "../x"}, call{Kind: thread.ToolEdit, Title: "/x", Paths: []string{"/x"}}},
		{"Grep", object{"pattern": "/etc"}, call{Kind: thread.ToolSearch, Title: "/etc", Paths: []string{"/p"}}},
		{"Glob", object{"pattern": "/etc/p*"}, call{Kind: thread.ToolSearch, Title: "/etc/p*", Paths: []string{"/etc"}}},
		{"Glob", object{"pattern": "*/../x", "path": "a"}, call{Kind: thread.ToolSearch, Title: "*/../x", Paths: []string{"/p"}}},
		{"Glob", object{"pattern": "/etc/**/{a,b}", "path": "/p"}, call{Kind: thread.ToolSearch, Title: "/etc/**/{a,b}", Paths: []string{"/etc"}}},
		{"Glob", object{"pattern": "~/.ssh/*"}, call{Kind: thread.ToolSearch, Title: "~/.ssh/*", Paths: []string{"/h/.ssh"}}},
		{"Glob", object{"pattern": "../q/*.go"}, call{Kind: thread.ToolSearch, Title: "../q/*.go", Paths: []string{"/q"}}},
		{"Grep", object{"pattern": "x", "path": "/etc"}, call{Kind: thread.ToolSearch, Title: "x", Paths: []string{"/etc"}}},
		{"WebFetch", object{"url": "http://a.test"}, call{Kind: thread.ToolWeb, Title: "http://a.test", URL: "http://a.test"}},
		{"mcp__db__run__it", object{"command": "ls"}, call{Kind: thread.ToolMCP, Name: "db/run__it", Title: "db/run__it"}},
		{"Skill", object{"skill": "deploy"}, call{Kind: thread.ToolOther, Name: "Skill/deploy", Title: "Skill/deploy"}},
	} {
		want := test.want
		want.Input, want.Outcome = test.input.encode(), thread.OutcomeRunning
		if want.Name == "" {
			want.Name = test.name
		}
		if got := describe(test.name, test.input, folders{"/p", "/h"}); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
}

func TestOnlyTheHarnessOwnFilesPassWithoutTheHost(t *testing.T) {
	config := folderWith(t, map[string]string{"plans/a.md": "", "secret": "", "p/ours/tool-results/a": "", "p/other/tool-results/a": ""})
	for _, link := range []string{"plans/link.md", "p/ours/tool-results/link"} {
		if err := os.Symlink(filepath.Join(config, "secret"), filepath.Join(config, link)); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		tool, path string
		want       bool
	}{
		{"Write", "plans/new.md", true},
		{"Write", "plans/link.md", false},
		{"Write", "plans/run.sh", false},
		{"Write", "plans/../CLAUDE.md", false},
		{"Read", "p/ours/tool-results/a", true},
		{"Write", "p/ours/tool-results/a", false},
		{"Read", "p/ours/tool-results/link", false},
		{"Read", "p/other/tool-results/a", false},
		{"TaskUpdate", "", true},
		{"mcp__TaskUpdate", "", false},
	} {
		call := describe(test.tool, object{"file_path": test.path}, folders{dir: config})
		if got := isBookkeeping(call, config, "ours"); got != test.want {
			t.Errorf("%s %s: got %v", test.tool, test.path, got)
		}
	}
}

func TestPreviewEdit(t *testing.T) {
	path := filepath.Join(folderWith(t, map[string]string{"f": "a\r\nb\r\na\r\n"}), "f")
	for want, input := range map[string]object{
		"@@ -1,3 +1,2 @@\n-a\n-b\n+c\n a\n":     {"old_string": "a\nb", "new_string": "c"},
		"@@ -1,3 +1,3 @@\n-a\n+c\n b\n-a\n+c\n": {"old_string": "a", "new_string": "c", "replace_all": true},
		"@@ -1 +1 @@\n-absent\n+c\n":            {"old_string": "absent", "new_string": "c"},
	} {
		if got := previewEdit("Edit", path, input).Patch; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAWriteShowsTheLineEndsThatItChanges(t *testing.T) {
	path := filepath.Join(folderWith(t, map[string]string{"f": "\uFEFFa\nb\r\n"}), "f")
	c := &call{input: object{"file_path": path, "content": "a\nb\nc\n"}}
	c.ToolCall = describe("Write", c.input, folders{})
	c.Diffs = []thread.FileDiff{previewEdit("Write", path, c.input)}
	var result toolResult
	decode([]byte(`{"originalFile": "\ufeffa\nb\n", "content": "\ufeffa\nb\nc\n", "structuredPatch": [{}]}`), &result)
	c.succeed("", result)
	if got, want := c.Diffs[0].Patch, "@@ -1,2 +1,3 @@\n \uFEFFa\n-b\r\n+b\n+c\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
