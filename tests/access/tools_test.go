package access

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/toolserver"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

// recorder runs the stage's Codex, and keeps its environment, its arguments and what it is told.
const recorder = `#!/bin/bash
seen="$HOME/seen-$REINS_THREAD"
{ env; echo "$@"; } >>"$seen"
exec codex "$@" < <(tee -a "$seen")
`

func TestAThreadsTokenOpensItsOwnToolsAndNothingElse(t *testing.T) {
	v := startWithTLS(t)
	r, path := v.Rig, filepath.Join(v.Root, "recorder")
	r.Must(os.WriteFile(path, []byte(recorder), 0o700))
	rig.Call(r, api.AgentSave, api.AgentConfig{Name: "codex", Path: path})
	play := func(dir, backend, word string) *rig.Thread {
		th := r.NewThread(r.AddProject(dir), thread.Settings{Backend: backend})
		rig.Call(r, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: new("A thread")})
		th.Complete("The word is " + word + ". " + r.Model.Script(model.Step{Say: "Noted."}))
		return th
	}
	own, other := play(r.Project, "codex", "marzipan"), play(t.TempDir(), "native", "quince")
	seen := r.ReadFile(r.Home, "seen-"+own.ID)
	r.Want("the server's token to be kept from the harness", !strings.Contains(seen, r.Address.Token))
	// The hook server has a token too, before or after this one.
	offered := regexp.MustCompile(`"reins[0-9a-f]{8}":\{[^{}]*\{"Authorization":"Bearer (\w+)"`)
	token := rig.Only(r, "token", offered.FindAllStringSubmatch(seen, -1))[1]

	use := func(token, tool string, arguments map[string]any) reply {
		call := map[string]any{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": map[string]any{"name": tool, "arguments": arguments}}
		return ask(r, "POST", toolserver.Path, rig.JSON(call), bearer(token), headers{"Content-Type": "application/json", "Accept": "application/json, text/event-stream"})
	}
	r.WantIn("its own thread", use(token, thread.RecallTool, map[string]any{"item": 1}).body, "marzipan")
	r.WantIn("its own project", use(token, thread.HistoryTool, map[string]any{"query": "word"}).body, `"content"`)
	for _, got := range []reply{
		use(token, thread.RecallTool, map[string]any{"item": 1, "thread": other.ID}), use(token, thread.HistoryTool, map[string]any{"query": "word"}),
	} {
		r.Want("nothing of another project in "+got.body, got.status == 200 && !strings.Contains(got.body, "quince"))
	}
	local, outer := v.listeners()
	local.wantRefused(t, "a thread's token", token, toolserver.Path)
	outer.wantRefused(t, "a thread's token", token)
	rig.Equal(r, "the tools with the server's token", use(r.Address.Token, thread.RecallTool, nil).status, 403)

	rig.Call(r, api.ThreadDelete, own.Ref)
	for ctx := r.Context(); use(token, thread.RecallTool, nil).status != 403; {
		r.Must(ctx.Err())
	}
}
