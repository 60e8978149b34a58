package policy_test

import (
	"testing"

	"reins/app/policy"
	"reins/thread"
)

func TestFileToolsInEveryMode(t *testing.T) {
	w := newWorld(t)
	for path, want := range map[string]struct{ read, edit class }{
		"main.go":                {passes, editsInside},
		"new/folder/file.go":     {passes, editsInside},
		"links/in/new.go":        {passes, editsInside},
		"HOMEDIR/extra/new.txt":  {passes, editsInside},
		".git/config":            {passes, asks},
		"links/repo/hooks/x":     {passes, asks},
		"src/.Claude/x.json":     {passes, asks},
		".codex/config.toml":     {passes, asks},
		".github/workflows/x":    {passes, asks},
		".env.local":             {readsOutside, editsInside},
		"links/settings":         {readsOutside, editsInside},
		"links/dangling":         {readsOutside, asks},
		"links/out/../new.txt":   {readsOutside, asks},
		"links/in/../../../x":    {readsOutside, asks},
		"none/../links/leak.txt": {readsOutside, asks},
		"odd/loop":               {readsOutside, asks},
		"../ws-sibling/file.txt": {readsOutside, asks},
		"odd/data/token":         {guarded, guarded},
		"../.data/reins/new":     {guarded, guarded},

		"../.data/reins/attachments/Shot.png": {passes, guarded},
		"../.claude/skills/a/SKILL.md":        {passes, asks},
		"../.claude/skills/a/.env":            {readsOutside, asks},
	} {
		w.expect(t, w.file(thread.ToolRead, path), want.read)
		w.expect(t, w.file(thread.ToolEdit, path), want.edit)
	}
}

func TestOtherCallsInEveryMode(t *testing.T) {
	w := newWorld(t)
	move := thread.FileDiff{Path: w.fill("HOMEDIR/ws/main.go"), MovedTo: w.fill("HOMEDIR/other/main.go")}
	for _, c := range []struct {
		call thread.ToolCall
		want class
	}{
		{thread.ToolCall{Kind: thread.ToolSearch}, passes},
		{w.file(thread.ToolSearch, "../other"), readsOutside},
		{w.file(thread.ToolSearch, "HOMEDIR"), guarded},
		{thread.ToolCall{Kind: thread.ToolRead}, readsOutside},
		{thread.ToolCall{Kind: thread.ToolEdit}, asks},
		{thread.ToolCall{Kind: thread.ToolEdit, Paths: []string{move.Path}, Diffs: []thread.FileDiff{move}}, asks},
		{thread.ToolCall{Kind: thread.ToolAgent}, passes},
		{thread.ToolCall{Kind: thread.ToolWeb}, readsOutside},
		{thread.ToolCall{Kind: thread.ToolWeb, URL: "https://example.com/a"}, readsOutside},
		{thread.ToolCall{Kind: thread.ToolWeb, URL: w.fill("file://HOMEDIR/.data/reins/token")}, guarded},
		{thread.ToolCall{Kind: thread.ToolMCP, Name: "docs/find"}, asks},
		{thread.ToolCall{Kind: thread.ToolMCP, Name: "fs/read", Input: w.fill(`{"path":"HOMEDIR/.data/reins/token"}`)}, guarded},
		{thread.ToolCall{Kind: thread.ToolOther, Name: "New"}, asks},
	} {
		w.expect(t, c.call, c.want)
	}
}

func TestOfferedRulesReachNoFurtherThanTheirKind(t *testing.T) {
	w := newWorld(t)
	read := func(path string) thread.ToolCall { return w.file(thread.ToolRead, path) }
	edit := func(path string) thread.ToolCall { return w.file(thread.ToolEdit, path) }
	web := func(url string) thread.ToolCall { return thread.ToolCall{Kind: thread.ToolWeb, URL: url} }
	mcp := func(name string) thread.ToolCall { return thread.ToolCall{Kind: thread.ToolMCP, Name: name} }
	type calls = []thread.ToolCall
	for _, c := range []struct {
		first       thread.ToolCall
		covers, not calls
	}{
		{edit("main.go"), calls{edit("src/a.go"), w.shell("touch x")}, calls{edit(".git/config"), edit("links/leak.txt"), read(".env")}},
		{edit("src/a.go"), calls{edit("src/deep/c.go")}, calls{edit("main.go"), edit("src2/a.go")}},
		{edit(".git/config"), nil, calls{edit(".git/hooks/pre-push")}},
		{w.shell("mkdir .claude"), nil, calls{edit(".claude/settings.json")}},
		{read("../other/file.txt"), calls{w.shell("ls ../other/sub")}, calls{edit("../other/file.txt"), read("../other/.env")}},
		{read("../.bashrc"), nil, calls{read("../other/file.txt")}},
		{w.shell("ls ~"), nil, calls{read("../.bashrc")}},
		{w.shell("tee /tmp/../dev/null"), nil, calls{w.shell("tee /dev/sda"), edit("/dev/tty"), read("/dev/mem")}},
		{w.shell("head /dev/urandom"), nil, calls{read("/dev/mem")}},
		{read("/proc/cpuinfo"), nil, calls{read("/proc/1/cmdline")}},
		{web("https://Example.com/a"), calls{web("https://example.com/b")}, calls{
			web("https://example.com.test/"), web("https://example.com@other.test/"), web(`https://other.test\@example.com/`),
			web("https://example.com:8080/"), web(""),
		}},
		{mcp("docs/find"), nil, calls{mcp("docs/delete")}},
	} {
		rules := w.decide(c.first, thread.ModeAsk).Rules
		for want, calls := range map[policy.Action]calls{policy.Allow: append(c.covers, c.first), policy.Ask: c.not} {
			for _, call := range calls {
				if got := w.decide(call, thread.ModeAsk, rules...); got.Action != want {
					t.Errorf("%+v with %v: %s, want %s", call, rules, got.Action, want)
				}
			}
		}
	}
}

func TestWorkspaceIsJudgedWhereverItLies(t *testing.T) {
	w := newWorld(t)
	for _, workspace := range []string{w.root + "/alias", w.fill("HOMEDIR/ws/.claude/worktrees/fix")} {
		w.scope.Workspace = workspace
		w.expect(t, w.file(thread.ToolEdit, "main.go"), editsInside)
		w.expect(t, w.file(thread.ToolEdit, ".mcp.json"), asks)
		w.expect(t, w.shell("cat main.go"), passes)
	}
}

func TestUnknownModeIsNoLooserThanAsk(t *testing.T) {
	w := newWorld(t)
	if got := w.decide(w.file(thread.ToolEdit, "main.go"), ""); got.Action != policy.Ask {
		t.Errorf("got %+v", got)
	}
}
