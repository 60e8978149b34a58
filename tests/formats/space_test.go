package formats

import (
	"crypto/rand"
	"flag"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/backends"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

var builtIn = thread.Settings{Backend: "native", Mode: thread.ModeFull}

// weigh returns the size of the data folder, and the files that hold a word in their name or content.
func weigh(r *rig.Rig, word string) (size int, holders []string) {
	for name, content := range filesIn(r.ReinsHome) {
		if size += len(content); strings.Contains(name+content, word) {
			holders = append(holders, name)
		}
	}
	return size, holders
}

func awaitGone(t *testing.T, r *rig.Rig, word string, largest int) {
	t.Helper()
	for ctx := r.Context(); ; time.Sleep(20 * time.Millisecond) {
		if size, holders := weigh(r, word); size <= largest && holders == nil {
			return
		} else if ctx.Err() != nil {
			around := regexp.MustCompile(`[ -~]{0,60}`+word+`[ -~]{0,60}`).FindAllString(filesIn(r.ReinsHome)["reins.db"], 5)
			t.Fatalf("the data folder has %d bytes, of at most %d, and %q is in %v: %q", size, largest, word, holders, around)
		}
	}
}

func noise(size int64) []byte { return must(io.ReadAll(io.LimitReader(rand.Reader, size))) }

func TestADeletedThreadOrProjectLeavesNoWordAndGivesItsSpaceBack(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	project := r.AddProject(r.Project)
	// work leaves a word in a title, a draft, a rule, a command, its output, an attachment and a megabyte of checkpoint.
	work := func(word, file string) *rig.Thread {
		th := r.NewThread(project, builtIn)
		th.SendWith(api.SendParams{Attachments: []string{r.Upload(word+".bin", append(noise(1<<20), word...))}, Text: word + " " + r.Model.Script(
			model.Step{Shell: "head -c 1000000 /dev/urandom > " + file + "; yes " + word + " | head -n 9000"}, model.Step{Say: word})})
		th.Finish(thread.TurnCompleted)
		th.Complete(r.Model.Script(model.Step{Shell: "rm " + file}, model.Step{Say: "Removed."}))
		rig.Call(r, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: &word})
		rig.Call(r, api.DraftSave, api.DraftParams{Owner: th.ID, Draft: thread.Draft{Text: word}})
		rig.Call(r, api.RulesSave, api.RulesParams{Rules: []thread.Rule{{Project: project.ID, Thread: th.ID, Action: "deny", Kind: thread.ToolShell, Pattern: "make " + word}}})
		rig.Equal(r, "what search finds", len(rig.Call(r, api.Search, api.SearchParams{Text: word}).Hits) >= 3, true)
		return th
	}
	// The search index may store the first eight letters apart.
	gone, kept := work("xxxxxxxxquokka", "first.bin"), work("xxxxxxxxwombat", "large.bin")
	size, _ := weigh(r, "")
	r.Want("attachments and checkpoints are kept", size > 4_000_000)
	rig.Call(r, api.ThreadDelete, gone.Ref)
	awaitGone(t, r, "quokka", 3_200_000)
	rig.Call(r, api.RewindApply, api.RewindParams{Thread: kept.ID, BeforeTurn: 2})
	rig.Equal(r, "the other thread's checkpoint", len(r.ReadFile(r.Project, "large.bin")), 1_000_000)

	r.WriteFiles(r.Home, map[string]string{"papers/a.md": "On the wombat."})
	rig.Call(r, api.ToolsAddFolder, backends.DocumentFolder{Project: project.ID, Path: r.Home + "/papers"})
	rig.Call(r, api.ToolsTryDocuments, api.TryToolParams{Text: "wombat"})
	rig.Call(r, api.MemorySave, api.MemorySaveParams{Project: project.ID, Change: api.TextChange{Name: "pets", Text: new("A wombat.")}})
	_, holders := weigh(r, "wombat")
	r.WantIn("the files that hold it", fmt.Sprint(holders), "documents.db")
	rig.Call(r, api.ProjectRemove, api.ProjectRef{Project: project.ID})
	awaitGone(t, r, "wombat", 600_000)
}

// prose has words of a large vocabulary, the first of which are by far the commonest.
func prose(size int) string {
	random := mathrand.New(mathrand.NewPCG(1, 2))
	rank := mathrand.NewZipf(random, 1.1, 1, 50_000)
	var text strings.Builder
	for text.Len() < size {
		for n := rank.Uint64()*7919 + 30; n > 0; n /= 26 {
			text.WriteByte('a' + byte(n%26))
		}
		text.WriteByte(" \n"[random.IntN(12)/11])
	}
	return text.String()[:size]
}

var streamed = flag.Int("streamed", 1_000_000, "how many bytes the test of storage streams, 50 at a time")

func TestAStreamTakesUnderThreeTimesItsSizeUntilItIsDeleted(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	id := rig.Call(r, api.ThreadCreate, api.CreateParams{Project: r.AddProject(r.Project).ID, Settings: builtIn}).ID
	r.Stop()
	empty, _ := weigh(r, "")
	r.Serve()
	text := prose(*streamed) + "quokka"
	out := r.Run("run", "--thread", id, r.Model.Script(model.Step{Say: text, Chunk: 50}))
	r.Want("the whole reply came: "+out.Stderr, strings.Contains(out.Stdout, text))
	rig.Call(r, api.Search, api.SearchParams{Text: "quokka"})
	r.Stop()
	size, _ := weigh(r, "")
	t.Logf("%d bytes take %d, of which the log has %d", len(text), size-empty, len(filesIn(r.ReinsHome)["reins.db-wal"]))
	r.Want("storage is under three times the content", size-empty < 3*len(text))
	r.Serve()
	rig.Call(r, api.ThreadDelete, api.ThreadRef{Thread: id})
	awaitGone(t, r, "quokka", empty+100_000)
}
