package cli

import (
	"fmt"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

func TestSearchPrintsHitsAsTextAndAnAgentFindsOnlyItsProject(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	settings := thread.Settings{Backend: "native"}
	th := r.NewThread(r.AddProject(r.Project), settings)
	rig.Call(r, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: `printf '\033]0;title\007\033[31mna%s.go\033[0m\007 --force' ïve`})
	th.Until("the command's end", func(v rig.View) bool { return len(v.Of(thread.ItemTool)) > 0 && !v.Of(thread.ItemTool)[0].Open() })

	want := fmt.Sprintf(`{"thread":%q,"item":1,"snippet":"naïve.go --force"}`, th.ID)
	expect(t, r.Run("search", "--json", "NAIVE.go"), 0, want)
	expect(t, r.Run("search", "--", "naive.go", "--force"), 0, th.ID, "naïve.go --force")
	expect(t, r.Run("search", `"NOT`), 0, "Nothing matches.")
	expect(t, r.Run("search", " "), 1, "no text")
	expect(t, r.Run("search", "--thread", "nowhere", "x"), 1, "no thread `nowhere`")

	for caller, hits := range map[string]int{th.ID: 1, r.NewThread(r.AddProject(t.TempDir()), settings).ID: 0} {
		guest := r.DialFrom(caller)
		page, err := client.Call(r.Context(), guest, api.Search, api.SearchParams{Text: "naive", Thread: th.ID})
		if err != nil || len(page.Hits) != hits {
			t.Errorf("an agent found %v, %v", page.Hits, err)
		}
	}
}
