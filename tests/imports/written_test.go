package imports

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"reins/app/api"
	"reins/app/client"
	"reins/backends"
	"reins/tests/rig"
	"reins/thread"
)

// The transcripts here are written by hand, for what the real harnesses do not write on demand.

// entry is a line of Claude Code's.
func entry(kind, id, parent, content string) string {
	return fmt.Sprintf(`{"type":%q,"uuid":%q,"parentUuid":%q,"cwd":"/gone/folder","timestamp":"2026-03-01T10:00:00Z","message":{"id":%[2]q,"content":%[4]s,"usage":{"output_tokens":10}}}`+"\n",
		kind, id, parent, content)
}

func (s scene) writeTranscript(lines ...string) (path string) {
	s.WriteFiles(s.Home, files{".claude/projects/p/session.jsonl": strings.Join(lines, "")})
	return filepath.Join(s.Home, ".claude/projects/p/session.jsonl")
}

func TestASessionThatIsDamagedGrowsAndIsRewound(t *testing.T) {
	s := newScene(t)
	s.Serve()
	start := entry("user", "u0", "", `"<command-name>/model</command-name>"`) +
		entry("user", "u1", "u0", `"<system-reminder>\nNoise\n</system-reminder>\nFirst <b>words</b>"`) +
		"garbage\n" + `{"type":"hologram"}` + "\n" +
		entry("assistant", "a1", "lost", `[{"type":"tool_use","id":"c1","name":"Bash","input":{"command":"make"}}]`)
	result := entry("user", "r1", "a1", `[{"type":"tool_result","tool_use_id":"c1","content":"`+strings.Repeat(`made\n`, 600_000)+`"}]`)
	path := s.writeTranscript(start, result[:100])
	rig.Equal(s.Rig, "the flaws", s.imported().Flaws, []backends.Flaw{
		{Path: path, Line: 3, Cause: "The line is not JSON."},
		{Path: path, Line: 4, Cause: "The entry type `hologram` is not known."},
		{Path: path, Line: 6, Cause: "The last line is cut short, as in a session that is still running."},
	})
	th := s.only()
	rig.Equal(s.Rig, "the thread", []any{th.View.Thread.Title, th.View.Thread.Workspace, th.View.Thread.Status}, []any{"First <b>words</b>", "/gone/folder", thread.StatusInterrupted})

	start += result + entry("assistant", "a2", "r1", `"Built."`)
	dropped := entry("user", "u2", "a2", `"Dropped"`) + entry("assistant", "a3", "u2", `"Gone."`)
	s.writeTranscript(start, entry("user", "u9", "a2", `"Never seen"`), dropped)
	s.imported()
	view := th.Load()
	call := rig.Only(s.Rig, "call", view.Calls())
	s.Want("the call, finished", call.Outcome == thread.OutcomeOK && strings.HasSuffix(call.Output, "made\n"))
	rig.Equal(s.Rig, "the tokens", view.State.Usage.Output, 30)

	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(
		start+dropped+entry("user", "u3", "a2", `"Kept"`)+`{"type":"custom-title","customTitle":"Café"}`, "\n", "\r\n"))
	s.Must(err)
	s.writeTranscript(saved)
	s.imported()
	view = th.Load()
	rig.Equal(s.Rig, "the messages", view.Texts(thread.ItemUser), []string{"First <b>words</b>", "Dropped", "Kept"})
	s.Want("a notice of the rewind", strings.Contains(rig.Only(s.Rig, "notice", view.Texts(thread.ItemNotice)), "rewound"))
	rig.Equal(s.Rig, "the title", view.Thread.Title, "Café")
}

func TestAnImportThatIsCancelledOrKilledGoesOnWithoutDuplicates(t *testing.T) {
	s := newScene(t)
	const turns, replies = 6, 250
	var lines []string
	for i := range turns * replies {
		kind := "assistant"
		if i%replies == 0 {
			kind = "user"
		}
		lines = append(lines, entry(kind, fmt.Sprint(i), fmt.Sprint(i-1), fmt.Sprintf(`"%d"`, i)))
	}
	s.writeTranscript(lines...)
	s.Serve()
	for _, stop := range []func(){func() { rig.Call(s.Rig, api.HistoryImportCancel, api.None{}); s.Stop() }, s.Kill} {
		app := s.Dial()
		_, err := client.Call(s.Context(), app, api.AppSubscribe, api.None{})
		s.Must(err)
		rig.Call(s.Rig, api.HistoryImport, api.None{})
		for frame := range app.Pushes() {
			if report := frame.App.Import; frame.App.Thread != nil || report != nil && report.Turns > 0 {
				break
			}
		}
		stop()
		s.Serve()
	}
	s.imported()
	view := s.only().Load()
	rig.Equal(s.Rig, "the turns, items and tokens", []int{len(view.Turns), len(view.Items), int(view.State.Usage.Output)}, []int{turns, len(lines), 10 * turns * (replies - 1)})
	for i, item := range view.Items {
		if item.Text != fmt.Sprint(i) {
			t.Fatalf("item %d is %s", i, rig.JSON(item))
		}
	}
}

func TestCodexFilesThatContinueEachOther(t *testing.T) {
	s := newScene(t)
	const id, rewind = "01a2e148-ab4d-7e83-9309-6e3098bb331c", "01a2e149-13da-79c2-88ca-e9184637692b"
	record := func(ordinal int, kind, payload string) string {
		return fmt.Sprintf(`{"timestamp":"2026-03-01T10:00:%02dZ","ordinal":%[1]d,"type":%q,"payload":{%s}}`+"\n", ordinal, kind, payload)
	}
	said := func(ordinal int, text string) string {
		return record(ordinal, "event_msg", `"type":"user_message","message":"`+text+`"`)
	}
	name := ".codex/archived_sessions/rollout-2026-03-01T10-00-00-" + id
	s.WriteFiles(s.Home, files{
		".codex/session_index.jsonl": `{"id":"` + id + `","thread_name":"Named"}`,
		name + ".jsonl": record(0, "session_meta", `"cwd":"/gone"`) + said(1, "First") +
			record(2, "response_item", `"type":"function_call","call_id":"c","name":"shell","arguments":"{\"command\":[\"bash\",\"-lc\",\"make\"]}"`) +
			record(3, "response_item", `"type":"function_call_output","call_id":"c","output":"{\"output\":\"no rule\",\"metadata\":{\"exit_code\":2}}"`) +
			said(4, "Dropped"),
		name + "_" + rewind + ".jsonl": record(4, "session_meta", `"cwd":"/gone","history_base":{"thread_id":"`+id+`","end_ordinal_exclusive":4}`) + said(5, "Kept"),
	})
	s.Serve()
	s.wantImport(1, 0, 2)
	view := s.only().Load()
	rig.Equal(s.Rig, "the messages", view.Texts(thread.ItemUser), []string{"First", "Kept"})
	call := rig.Only(s.Rig, "call", view.Calls())
	rig.Equal(s.Rig, "the call", []any{call.Title, call.Output, call.ExitCode, call.Outcome}, []any{"make", "no rule", new(2), thread.OutcomeFailed})
	s.Want("an archived thread with its name", view.Thread.Archived && view.Thread.Title == "Named")

	s.Must(os.Rename(filepath.Join(s.Home, name+".jsonl"), filepath.Join(s.Home, ".codex/archived_sessions/rollout-2026-03-01T10-00-00-"+strings.ToUpper(id)+".jsonl.zst")))
	rig.Equal(s.Rig, "the sessions that failed", s.imported().Failed, 1)
}

func TestATimeThatCannotBeReadIsReported(t *testing.T) {
	s := newScene(t)
	path := s.writeTranscript(strings.Replace(entry("user", "u1", "", `"Hello"`), "T10:00:00Z", " 10:00", 1))
	s.Serve()
	rig.Equal(s.Rig, "the line", rig.Only(s.Rig, "flaw", s.imported().Flaws).Line, 1)
	file, err := os.Stat(path)
	s.Must(err)
	rig.Equal(s.Rig, "the time", s.only().View.Items[0].At, file.ModTime().UnixMilli())
}

func TestADismissedOfferStaysAway(t *testing.T) {
	s := newScene(t)
	s.writeTranscript(entry("user", "u1", "", `"Hello"`))
	s.Serve()
	rig.Only(s.Rig, "offer", rig.Call(s.Rig, api.HistoryOffer, api.None{}))
	rig.Call(s.Rig, api.HistoryOfferDismiss, api.None{})
	s.Restart()
	rig.Equal(s.Rig, "the offers", rig.Call(s.Rig, api.HistoryOffer, api.None{}), []api.ImportOffer{})
	s.wantImport(1, 0, 1)
}
