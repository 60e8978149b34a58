package formats

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/config"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

var recording = flag.Bool("record", false, "write the sample of today's format, if there is none")

func TestTodaysFormatHasASampleAndNoScriptWasEdited(t *testing.T) {
	today := sample(len(scripts()))
	for i, path := range scripts() {
		if !strings.Contains(path, fmt.Sprintf("%04d_", i+1)) {
			t.Fatalf("%s is script number %d: they must be numbered in a row", path, i+1)
		}
	}
	if *recording && !slices.Contains(samples(), today) {
		record(t, today)
	}
	if !slices.Contains(samples(), today) {
		t.Errorf("format %d has no sample: run `go test ./tests/formats -run TestTodaysFormat -record`", today)
	}
	for _, s := range samples() {
		if want := s.read("scripts.sum", ""); sums(int(s)) != want {
			t.Errorf("a script of format %d was edited, moved or removed: add a new one instead. They were\n%s", s, want)
		}
	}
}

func (a answer) askAgain(r *rig.Rig) any {
	return rig.Call(r, api.Method[json.RawMessage, any](a.Method), a.Params)
}

// lacks names the first value of want that got does not have. It may have more fields.
func lacks(place string, got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if lack := lacks(place+"."+name, fields[name], value); lack != "" {
				return lack
			}
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(want) {
			return fmt.Sprintf("%s has %d entries, not %d", place, len(list), len(want))
		}
		for i := range want {
			if lack := lacks(fmt.Sprintf("%s[%d]", place, i), list[i], want[i]); lack != "" {
				return lack
			}
		}
	default:
		if got != want {
			return fmt.Sprintf("%s is %.300v, not %.300v", place, got, want)
		}
	}
	return ""
}

func TestEverySampleOpensWholeAndItsThreadsGoOn(t *testing.T) {
	t.Parallel()
	for _, s := range samples() {
		t.Run(fmt.Sprint("format", s), func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			s.unpack(r.Root, config.Home(r.ReinsHome).Database())
			r.Serve()
			for line := range strings.Lines(s.read("answers.jsonl", r.Root)) {
				var a answer
				check(json.Unmarshal([]byte(line), &a))
				if lack := lacks("the result", a.askAgain(r), a.Result); lack != "" {
					t.Errorf("%s %s: %s", a.Method, a.Params, lack)
				}
			}
			threads := rig.Call(r, api.ThreadsList, api.ListParams{}).Threads
			first := r.Watch(threads[slices.IndexFunc(threads, func(t thread.Thread) bool { return t.Title == mainTitle })].ID)
			exported := r.Run("export", first.ID, "--format", "json").Stdout
			r.WantIn("the export", exported, "YSBoaW50") // The attachment's content.

			prompt := r.Model.Script(model.Step{Say: "Still here."})
			first.Complete("And now? " + prompt + " made-up-saved-key")
			r.WantHeard(r.Heard(prompt), codeWord, true)
			r.Want("the key in keys.json is known", !strings.Contains(r.Run("export", first.ID).Stdout, "made-up-saved-key"))
			rig.Call(r, api.RewindApply, api.RewindParams{Thread: first.ID, BeforeTurn: 1})
			rig.Equal(r, "the file that its checkpoint restores", r.ReadFile(r.Project, "notes.txt"), stage.Notes)
		})
	}
}
