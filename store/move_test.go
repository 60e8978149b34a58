package store

import (
	"fmt"
	"strings"
	"testing"

	"reins/thread"
)

func TestAMovedThreadIsFoundInItsNewProjectAlone(t *testing.T) {
	s, _ := seeded(t)
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{ran(1, "make marzipan", "")}}))
	check(s.Save(Batch{ThreadID: "stays", Thread: &thread.Thread{ID: "stays", Project: "p"}, Items: []thread.Item{ran(2, "make marzipan", "")}}))
	s.catchUp()
	for _, project := range []string{"q", "r"} {
		check(s.SaveProject(thread.Project{ID: project, Path: "/" + project}))
		check(s.MoveThread("t", project))
	}
	for project, want := range map[string]string{"p": "stays2", "q": "", "r": "t1"} {
		calls := must(s.Calls(CallFilter{Text: "marzipan", Project: project}, 0, 10)).Calls
		if got := found(s, SearchFilter{Text: "marzipan", Project: project}); got != want || len(calls) != len(strings.Fields(want)) {
			t.Errorf("%s has the hits %q and the calls %v, want %q", project, got, calls, want)
		}
	}
}

func TestWhatIsSavedWhileABacklogIsIndexedIsFoundAsItEnds(t *testing.T) {
	s, _ := seeded(t)
	var filler strings.Builder
	for i := 0; filler.Len() < indexBatch/32; i++ {
		fmt.Fprint(&filler, "word", i, " ")
	}
	for _, word := range []string{"early ", "late "} {
		for seq := range int64(40) {
			check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{said(seq+1, word+filler.String())}}))
		}
	}
	if early, late := found(s, SearchFilter{Text: "early"}), found(s, SearchFilter{Text: "late"}); early != "" || len(strings.Fields(late)) != 40 {
		t.Errorf("found the early text in %q and the late one in %q", early, late)
	}
}
