package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"reins/store"
	"reins/thread"
)

// worker makes up one thread's work. The same number gives the same work.
type worker struct {
	*rand.Rand
	batch   store.Batch
	project thread.Project
	at      int64
}

var backends = []string{"claude", "claude", "claude", "claude", "claude", "codex", "codex", "codex", "native", "opencode"}

// busyThread has that many items in turns of uneven length, and ends at about the time given. Now and then it changes its agent.
func busyThread(n int, project thread.Project, items int, end time.Time) store.Batch {
	w := worker{Rand: rand.New(rand.NewPCG(uint64(n), 1)), project: project, at: end.UnixMilli() - int64(items)*25_000}
	row := thread.Thread{
		ID: fmt.Sprint("thread-", n), Project: project.ID, Workspace: project.Path, Status: thread.StatusIdle, CreatedAt: w.at,
		Title:    fmt.Sprintf("%s the %s %s (%d)", w.pick("Fix", "Speed up", "Explain", "Refactor", "Test"), w.word(), w.word(), n),
		Settings: thread.Settings{Backend: w.pick(backends...), Mode: thread.ModeAsk},
	}
	for len(w.batch.Items) < items {
		if w.IntN(25) == 0 {
			row.Settings.Backend = w.pick(backends...)
		}
		w.turn(row.Settings, min(2+w.IntN(36), items-len(w.batch.Items)))
	}
	row.UpdatedAt = w.at
	w.batch.ThreadID, w.batch.Thread = row.ID, &row
	return w.batch
}

func (w *worker) turn(settings thread.Settings, items int) {
	w.at += w.Int64N(400_000)
	settings.Model = settings.Backend + w.pick("-large", "-large", "-small")
	turn := thread.Turn{Number: len(w.batch.Turns) + 1, Settings: settings, Status: thread.TurnCompleted, StartedAt: w.at}
	for n := range items {
		w.at += w.Int64N(20_000)
		item := thread.Item{Seq: int64(len(w.batch.Items) + 1), Turn: turn.Number, At: w.at, Kind: thread.ItemAssistant}
		switch {
		case n == 0:
			item.Kind, item.Text = thread.ItemUser, w.sentence(4+w.IntN(25))+w.rarely(" Le café est fermé.", " 请修复数据库连接。")
		case n == items-1:
			item.Text = w.sentence(20+w.IntN(50)) + "\n\nSee `" + w.file() + "`."
		case w.IntN(5) == 0:
			item.Text, item.Folds = w.sentence(6+w.IntN(14)), true
		default:
			item.Kind, item.Call, item.Folds = thread.ItemTool, new(w.call()), true
			turn.Count(*item.Call)
		}
		if item.Folds {
			turn.Folded++
		}
		w.batch.Items = append(w.batch.Items, item)
	}
	size := int64(items)
	turn.EndedAt, turn.Usage = w.at, thread.Usage{Input: 400 * size, CacheRead: 20_000 * size, CacheWrite: 900 * size, Output: 150 * size, CostUSD: 0.012 * float64(size)}
	w.batch.Turns = append(w.batch.Turns, turn)
}

func (w *worker) call() thread.ToolCall {
	call := thread.ToolCall{Outcome: thread.OutcomeOK, DecidedBy: thread.ByMode, DurationMs: 1 + w.Int64N(40)}
	path := w.project.Path + "/" + w.file()
	switch roll := w.IntN(1000); {
	case roll < 380:
		w.command(&call)
	case roll < 660:
		call.Kind, call.Name, call.Title, call.Paths, call.Output = thread.ToolRead, "Read", path, []string{path}, w.code("", 2+w.IntN(8))
	case roll < 840:
		added, removed := 1+w.IntN(4), w.IntN(3)
		patch := fmt.Sprintf("@@ -10,%d +10,%d @@\n", removed, added) + w.code("-", removed) + w.code("+", added)
		call.Kind, call.Name, call.Title, call.Paths = thread.ToolEdit, "Edit", path, []string{path}
		call.Diffs = []thread.FileDiff{{Path: path, Change: thread.FileUpdated, Patch: patch, Added: added, Removed: removed}}
	case roll < 965:
		call.Kind, call.Name, call.Title, call.Output = thread.ToolSearch, "Grep", w.word()+`\(`, w.code(w.file()+":12:", 1+w.IntN(4))
	case roll < 985:
		call.URL = "https://docs.example.com/" + w.word()
		call.Kind, call.Name, call.Title, call.Output = thread.ToolWeb, "WebFetch", call.URL, w.sentence(60)
	case roll < 998:
		call.Kind, call.Name, call.Title, call.Output = thread.ToolMCP, "tracker/get_issue", fmt.Sprint("issue ", w.IntN(9000)), w.sentence(30)
	default:
		call.Kind, call.Name, call.Title, call.Output = thread.ToolAgent, "Agent", w.sentence(5), w.sentence(60)
	}
	switch roll := w.IntN(1000); {
	case roll < 4:
		call.Outcome, call.DecidedBy, call.Reason = thread.OutcomeDenied, thread.ByUser, "Not now."
		call.Output, call.ExitCode, call.DurationMs = "", nil, 0
	case roll < 5:
		call.Outcome, call.ExitCode = thread.OutcomeInterrupted, nil
	}
	return call
}

func (w *worker) command(call *thread.ToolCall) {
	call.Kind, call.Name, call.ExitCode, call.DurationMs = thread.ToolShell, "Bash", new(0), 20+w.Int64N(9000)
	call.DecidedBy = thread.Decider(w.pick("mode", "rule", "rule", "user"))
	call.Title = w.pick("go test ./"+w.word(), "go test -race ./...", "git status --short", "git diff "+w.file(), "npm run build",
		fmt.Sprintf("git show %07x", w.IntN(1<<28)), "rg -n "+w.word(), "make lint") + w.rarely(" && kubectl rollout restart deploy/api")
	call.Output = fmt.Sprintf("ok  \texample.com/%s\t0.%03ds\n%s\n", w.word(), w.IntN(1000), w.sentence(w.IntN(20)))
	if w.IntN(400) == 0 {
		call.Output += w.code("", 300)
	}
	if w.IntN(9) == 0 {
		call.Outcome, call.ExitCode = thread.OutcomeFailed, new(1)
		call.Output = fmt.Sprintf("--- FAIL: Test_%s (2.00s)\n    %s:%d: %s%s\nFAIL\n", w.word(), w.file(), w.IntN(400), w.sentence(6), w.rarely(" segmentation fault"))
	}
}
