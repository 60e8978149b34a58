package rewind

import (
	"os"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/git"
)

// Changes to the two ends of a file merge into both, and neither a merge nor the revert of a hunk touches the lines between.
func FuzzChangesThatAreApartMerge(f *testing.F) {
	f.Add("one", "1\n1.5", "two", "2")
	f.Add("\ufeffone\r", "\ufeff1\r", "two\r\n", "<<<<<<< ours\r\n=======")
	const between = "\n«1»\n«2»\n«3»\n«4»\n"
	own := git.Git{Dir: f.TempDir(), Env: []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}}
	f.Fuzz(func(t *testing.T, top, newTop, end, newEnd string) {
		if strings.ContainsAny(top+newTop+end+newEnd, "«\x00") {
			return
		}
		j := &job{objects: newObjects(t.Context(), own, nil)}
		file := func(top, end string) version { return j.objects.make(0o100644, []byte(top+between+end)) }
		merged, why, err := j.objects.merge(file(top, end), file(newTop, end), file(top, newEnd), false)
		if err != nil || why == "" && !merged.is(file(newTop, newEnd)) {
			t.Errorf("the merge gave %q, %v", j.objects.contents[merged.Blob], err)
		}
		hunk := api.Hunk{OldStart: 1, NewStart: 1, OldLines: strings.Count(top, "\n") + 1, NewLines: strings.Count(newTop, "\n") + 1}
		if reverted, err := j.withoutHunk(file(top, end), file(newTop, newEnd), hunk); err != nil || !reverted.is(file(top, newEnd)) {
			t.Errorf("the revert gave %q, %v", j.objects.contents[reverted.Blob], err)
		}
	})
}
