package main

import (
	"time"

	"reins/app/api"
	"reins/store"
	"reins/tests/rig"
)

const (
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
		"four-rare":                {Project: "project-24", Backend: "opencode", Kind: "mcp", Outcome: "denied"},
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
	"path": {Text: "probe/error.go"}, "path-long": {Text: "internal/probe/error_test.go"}, "file-name": {Text: "error.go"},
	"folder": {Text: "internal/probe"}, "folder-absent": {Text: "src/internal"},
	"substring": {Text: "ubectl"}, "accent": {Text: "cafe"}, "cjk": {Text: "数据库"},
	"common+project": {Text: "error", Project: "project-39"}, "common+thread": {Text: "error", Thread: "thread-4004"},
}

// list lasts until it has a screenful or the end, however many requests that takes.
func list(r *rig.Rig, f filter) (rows int) {
	for params := (api.HistoryParams{Filter: f}); ; {
		page := rig.Call(r, api.HistoryList, params)
		if rows, params.Cursor = rows+len(page.Calls), page.Next; rows >= screenful || page.Next == 0 {
			return rows
		}
	}
}

// chart lasts until it has something to draw, or the end.
func chart(r *rig.Rig, f filter) (calls int) {
	for params := (api.SummaryParams{Filter: f}); ; {
		summary := rig.Call(r, api.HistorySummary, params)
		for _, bar := range summary.Bars {
			calls += bar.OK + bar.Failed + bar.Denied + bar.Interrupted
		}
		if calls > 0 || summary.Next == 0 {
			return calls
		}
		params.Cursor, params.Filter.Since, params.Filter.Until = summary.Next, summary.Since, summary.Until
	}
}

func search(r *rig.Rig, params api.SearchParams) (hits int) {
	for {
		page := rig.Call(r, api.Search, params)
		if hits, params.Cursor = hits+len(page.Hits), page.Next; hits >= paletteful || page.Next == "" {
			return hits
		}
	}
}
