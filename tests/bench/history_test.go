package bench

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"reins/app/api"
	"reins/store"
	"reins/tests/rig"
)

var database = flag.String("database", "", "the absolute path of a database made by `go run ./tests/seed -items 1000000`")

const (
	goal = 50 * time.Millisecond
	// screenful is how many rows the page asks for at first.
	screenful = 50
	// paletteful is how many hits are in view at once.
	paletteful = 10
)

type filter = store.CallFilter

func filters() map[string]filter {
	ago := func(days time.Duration) int64 { return time.Now().Add(-days * 24 * time.Hour).UnixMilli() }
	return map[string]filter{
		"none":                     {},
		"project-common":           {Project: "project-0"},
		"project-rare":             {Project: "project-39"},
		"agent-common":             {Backend: "claude"},
		"agent-absent":             {Backend: "user"},
		"kind-common":              {Kind: "shell"},
		"kind-rare":                {Kind: "agent"},
		"outcome-common":           {Outcome: "ok"},
		"outcome-rare":             {Outcome: "interrupted"},
		"time-day":                 {Since: ago(1)},
		"time-month":               {Since: ago(30)},
		"time-old-week":            {Since: ago(307), Until: ago(300)},
		"thread":                   {Thread: "thread-4004"},
		"thread-huge":              {Thread: "long"},
		"thread-huge+outcome-none": {Thread: "long", Outcome: "failed"},
		"four-common":              {Project: "project-0", Backend: "claude", Kind: "shell", Outcome: "ok"},
		"four-rare":                {Project: "project-39", Backend: "opencode", Kind: "mcp", Outcome: "denied"},
		"kind+outcome-none":        {Kind: "read", Outcome: "failed"},
		"file-common":              {File: ".go"},
		"file-rare":                {File: "_legacy.ts"},
		"file-whole":               {File: "internal/probe/error_test.go"},
		"file-absent":              {File: "nowhere.rs"},
		"file+kind-none":           {File: ".go", Kind: "shell"},
		"text-letter":              {Text: "e"},
		"text-command-common":      {Text: "go test"},
		"text-command-rare":        {Text: "ubectl roll"},
		"text-output-common":       {Text: "error"},
		"text-output-rare":         {Text: "segmentation"},
		"text-absent":              {Text: "xylophone"},
		"text-common+outcome-rare": {Text: "error", Outcome: "interrupted"},
		"text-common+kind-none":    {Text: "git status", Kind: "edit"},
		"text-common+old-week":     {Text: "error", Since: ago(307), Until: ago(300)},
		"text-common+thread":       {Text: "error", Thread: "thread-4004"},
		"text-rare+four-common":    {Text: "kubectl", Project: "project-0", Backend: "claude", Kind: "shell", Outcome: "ok"},
		"all-seven":                {Text: "ctx", File: "src/", Project: "project-0", Backend: "codex", Kind: "edit", Outcome: "ok", Since: ago(200)},
	}
}

var searches = map[string]api.SearchParams{
	"common": {Text: "error"}, "rare": {Text: "segmentation"}, "absent": {Text: "xylophone"}, "letter": {Text: "e"},
	"prefix": {Text: "conf"}, "long-word": {Text: "authentication"}, "words": {Text: "health probe timeout"},
	"path": {Text: "probe/error.go"}, "path-long": {Text: "internal/probe/error_test.go"}, "file-name": {Text: "error.go"}, "folder": {Text: "src/internal"},
	"substring": {Text: "ubectl"}, "accent": {Text: "cafe"}, "cjk": {Text: "数据库"},
	"common+project": {Text: "error", Project: "project-39"}, "common+thread": {Text: "error", Thread: "thread-4004"},
}

func BenchmarkHistory(b *testing.B) {
	if _, err := os.Stat(*database); err != nil {
		b.Fatalf("-database: %v. Run `make bench-history`.", err)
	}
	r := rig.New(b)
	r.Must(os.MkdirAll(r.ReinsHome, 0o700))
	r.Must(os.Symlink(*database, filepath.Join(r.ReinsHome, "reins.db")))
	r.Serve()
	rig.Call(r, api.AgentsRefresh, api.None{}) // Else the probing of harnesses runs beside the first timings.
	for name, f := range sorted(filters()) {
		measure(b, r, "list/"+name, func(r *rig.Rig) (rows int) {
			for params := (api.HistoryParams{Filter: f}); ; {
				page := rig.Call(r, api.HistoryList, params)
				if rows, params.Cursor = rows+len(page.Calls), page.Next; rows >= screenful || page.Next == 0 {
					return rows
				}
			}
		})
		measure(b, r, "chart/"+name, func(r *rig.Rig) (calls int) {
			for _, bar := range rig.Call(r, api.HistorySummary, api.SummaryParams{Filter: f}).Bars {
				calls += bar.OK + bar.Failed + bar.Denied + bar.Interrupted
			}
			return calls
		})
	}
	for name, params := range sorted(searches) {
		measure(b, r, "search/"+name, func(r *rig.Rig) (hits int) {
			for params := params; ; {
				page := rig.Call(r, api.Search, params)
				if hits, params.Cursor = hits+len(page.Hits), page.Next; hits >= paletteful || page.Next == "" {
					return hits
				}
			}
		})
	}
	measure(b, r, "threads/by-title", func(r *rig.Rig) int {
		return len(rig.Call(r, api.ThreadsList, api.ListParams{Title: "(4999)"}).Threads)
	})
}

func sorted[T any](cases map[string]T) func(func(string, T) bool) {
	return func(yield func(string, T) bool) {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			if !yield(name, cases[name]) {
				return
			}
		}
	}
}

// measure reports a query's first, median and slowest time, the server's mean CPU time, and how much it found.
func measure(b *testing.B, r *rig.Rig, name string, query func(*rig.Rig) int) {
	b.Run(name, func(b *testing.B) {
		var times []time.Duration
		found, before := 0, cpuTime(r.PID())
		for b.Loop() {
			began := time.Now()
			found = query(r.For(b))
			times = append(times, time.Since(began))
		}
		report := func(unit string, d time.Duration) { b.ReportMetric(d.Seconds()*1000, unit) }
		report("cpu-ms", (cpuTime(r.PID())-before)/time.Duration(len(times)))
		report("first-ms", times[0])
		slices.Sort(times)
		report("median-ms", times[len(times)/2])
		report("worst-ms", times[len(times)-1])
		b.ReportMetric(float64(found), "found")
		b.ReportMetric(0, "ns/op")
		if times[len(times)/2] > goal {
			b.Logf("slower than the goal of %v", goal)
		}
	})
}

// cpuTime is how long a process has run on a CPU. It is known only on Linux.
func cpuTime(pid int) (total time.Duration) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, path := range paths {
		var ran time.Duration
		stat, _ := os.ReadFile(path)
		_, _ = fmt.Sscan(string(stat), &ran)
		total += ran
	}
	return total
}
