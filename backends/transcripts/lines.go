// Package transcripts holds what the readers of the harnesses' own history share.
package transcripts

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/rawcall"
	"reins/backends/usertext"
	"reins/thread"
)

// Lines calls each with every line of a file that is not blank, until it returns an error. The line is good only during the call.
// One that is longer than thread.LongestLine comes as nil.
func Lines(ctx context.Context, path string, each func(number int, line []byte, last bool) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := bufio.NewReaderSize(usertext.Reader(file), 64<<10)
	const longest = thread.LongestLine + len("\r\n")
	var line []byte
	for number := 1; ctx.Err() == nil; number++ {
		for line, err = line[:0], bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
			var part []byte
			part, err = reader.ReadSlice('\n')
			if len(line) <= longest {
				line = append(line, part...)
			}
		}
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		if text := bytes.TrimSpace(line); len(text) > 0 {
			if len(line) > longest {
				text = nil
			}
			if err := each(number, text, last); err != nil {
				return err
			}
		}
		if last {
			return nil
		}
	}
	return ctx.Err()
}

// Entries is Lines for the JSON objects that have a type. It reports any other line.
func Entries(ctx context.Context, path string, report func(backends.Flaw), each func(number int, kind string, line []byte) error) error {
	return Lines(ctx, path, func(number int, line []byte, last bool) error {
		cause := "The line is not JSON."
		switch {
		case gjson.ValidBytes(line):
			if kind := gjson.GetBytes(line, "type").Str; kind != "" {
				return each(number, kind, line)
			}
			cause = "The entry has no type."
		case line == nil:
			cause = "The line is longer than " + thread.Size(thread.LongestLine) + "."
		case last:
			cause = "The last line is cut short, as in a session that is still running."
		}
		report(backends.Flaw{Path: path, Line: number, Cause: cause})
		return nil
	})
}

// Unknown is the flaw of an entry that a newer harness has added.
func Unknown(path string, line int, kind string) backends.Flaw {
	return backends.Flaw{Path: path, Line: line, Cause: fmt.Sprintf("The entry type `%s` is not known.", thread.Headline(kind, 60))}
}

// Describe fills in what the file system knows of a transcript. It reports false for what is no plain file.
func Describe(t *backends.Transcript) bool {
	info, err := os.Stat(t.Path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	t.Size, t.ModifiedAt, t.Stamp = info.Size(), info.ModTime().UnixMilli(), fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	return true
}

// UnlessMissing drops the error of a folder that the harness has not made yet.
func UnlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Time reads the timestamp of a line. One that cannot be read is reported, and the time before it stands in.
func Time(stamp string, before int64, line backends.Flaw, report func(backends.Flaw)) int64 {
	at, err := time.Parse(time.RFC3339, stamp)
	if err == nil {
		return at.UnixMilli()
	}
	line.Cause = "The entry has no timestamp in RFC 3339 form."
	report(line)
	return before
}

// AddRaw adds a line to an item's raw events, which are a JSON array.
func AddRaw(item *backends.PastItem, line []byte) {
	if item.Raw != "" {
		item.Raw = item.Raw[:len(item.Raw)-1] + ","
	}
	item.Raw = cmp.Or(item.Raw, "[") + rawcall.Bounded(line) + "]"
}

// Finish closes a call at that time, and bounds its output.
func Finish(item *backends.PastItem, outcome thread.Outcome, at int64) {
	call := item.Call
	call.Outcome, call.DurationMs = outcome, cmp.Or(call.DurationMs, max(0, at-item.At))
	call.Output = thread.Ends(call.Output, thread.LongestOutput, "the middle of this output was not kept")
}

// OwnCommand is a command that the user ran themselves.
func OwnCommand(command, dir string) *thread.ToolCall {
	return &thread.ToolCall{
		Kind: thread.ToolShell, Name: "shell", Title: command, Description: "Your own command", Dir: dir,
		Outcome: thread.OutcomeRunning, DecidedBy: thread.ByUser, Own: true,
	}
}
