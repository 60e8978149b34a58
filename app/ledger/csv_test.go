package ledger

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"reins/store"
	"reins/thread"
)

func TestEveryCellIsTextToASpreadsheet(t *testing.T) {
	for title, want := range map[string]string{
		`go test -run "a,b"`: `go test -run "a,b"`, "café 数据": "café 数据", "a\nb": "a\nb", "": "",
		"=1+1": "'=1+1", "+1": "'+1", "-2": "'-2", "@SUM(A1)": "'@SUM(A1)", " \t=1": " \t'=1", "＝1": "'＝1", `"=1"`: `"'=1"`,
		"a;=1": "a;'=1", "a\n=1": "a\n'=1", "007": "'007", "12e345": "'12e345", "\x1b[2J\x00": "�[2J�",
		strings.Repeat("é", 20_000): strings.Repeat("é", 16_000) + "…",
	} {
		var out strings.Builder
		row := store.CallEntry{ThreadTitle: title, Item: thread.Item{Call: &thread.ToolCall{Title: title, Reason: title, Paths: []string{title}, ExitCode: new(-1)}}}
		if err := WriteCSV(&out, func(yield func([]store.CallEntry, error) bool) { yield([]store.CallEntry{row}, nil) }); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(rows) != 2 || rows[0][0] != "\ufefftime" {
			t.Fatalf("%.40q gave %.80q, %v", title, rows, err)
		}
		for i, name := range rows[0] {
			if slices.Contains([]string{"threadTitle", "title", "reason", "paths"}, name) && rows[1][i] != want {
				t.Errorf("the %s %.40q became %.40q", name, title, rows[1][i])
			}
		}
	}
}
