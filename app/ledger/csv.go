// Package ledger writes the tool history for a spreadsheet.
package ledger

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode"

	"reins/store"
	"reins/thread"
)

const (
	// byteOrderMark makes Excel read the file as UTF-8.
	byteOrderMark = "\ufeff"
	header        = "time,workspace,threadTitle,backend,kind,tool,title,paths,outcome,exitCode,durationMs,decidedBy,reason,folder,thread,item,rule\r\n"
	// longestCell is in bytes, and under Excel's limit of 32,767 characters, past which it breaks the row.
	longestCell = 32_000
)

// WriteCSV writes one row for each call.
func WriteCSV(w io.Writer, pages iter.Seq2[[]store.CallEntry, error]) error {
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.WriteString(byteOrderMark + header) // Flush reports it.
	for calls, err := range pages {
		for _, row := range calls {
			_, _ = out.WriteString(strings.Join(cells(row), ",") + "\r\n")
		}
		if err = cmp.Or(err, out.Flush()); err != nil {
			return err
		}
	}
	return out.Flush()
}

func cells(row store.CallEntry) []string {
	call, exitCode := row.Item.Call, ""
	if call.ExitCode != nil {
		exitCode = strconv.Itoa(*call.ExitCode)
	}
	return []string{
		time.UnixMilli(row.Item.At).Format(time.RFC3339), text(row.Workspace), text(row.ThreadTitle), text(row.Backend),
		text(call.Kind), text(call.Name), text(call.Title), text(strings.Join(call.Paths, "\n")), text(call.Outcome),
		exitCode, strconv.FormatInt(call.DurationMs, 10), text(call.DecidedBy), text(call.Reason), text(cmp.Or(call.Dir, row.Workspace)),
		text(row.Thread), strconv.FormatInt(row.Item.Seq, 10), text(call.Rule),
	}
}

// lineEnds leave no carriage return, by which a cell could overwrite a line of a terminal.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// text is a quoted cell that a spreadsheet takes as text. An apostrophe goes before what would be a formula or a number.
//
// A spreadsheet that is set to split at semicolons or tabs ignores our quotes, so a formula is also kept from following one of those, or a line break.
func text[T ~string](value T) string {
	cell := thread.Head(lineEnds.Replace(string(value)), longestCell)
	var out strings.Builder
	out.WriteByte('"')
	if _, err := strconv.ParseFloat(cell, 64); !errors.Is(err, strconv.ErrSyntax) && cell[0] != '-' && cell[0] != '+' {
		out.WriteByte('\'')
	}
	begins := true
	for _, r := range cell {
		switch {
		case r == ';' || r == '\t' || r == '\n':
			begins = true
		case unicode.IsControl(r):
			r, begins = unicode.ReplacementChar, false
		case begins && strings.ContainsRune("=+-@＝＋－＠", r):
			out.WriteByte('\'')
			begins = false
		case r == '"':
			out.WriteByte('"')
		case !unicode.IsSpace(r):
			begins = false
		}
		out.WriteRune(r)
	}
	out.WriteByte('"')
	return out.String()
}
