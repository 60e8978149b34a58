package shell

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"reins/backends/native/tools"
	"reins/thread"
)

type jobArgs struct {
	ID      int     `json:"id"`
	Action  string  `json:"action" jsonschema:"enum=output,enum=wait,enum=stop"`
	Until   string  `json:"until,omitempty" jsonschema_description:"Wait only until it prints this text"`
	Timeout float64 `json:"timeout,omitempty" jsonschema:"maximum=7200" jsonschema_description:"Seconds to wait, 120 by default"`
}

func (s *Shell) job(ctx context.Context, call *tools.Call, args jobArgs) (tools.Result, error) {
	call.Record.Title = args.Action + " " + strconv.Itoa(args.ID)
	j, err := s.find(strconv.Itoa(args.ID))
	if err != nil {
		return tools.Result{}, err
	}
	call.Record.Title += ": " + thread.Headline(j.Title, 120)
	call.Show()
	waited := args.Action == "wait" && !j.ended()
	if waited {
		waited = s.await(ctx, j, args.Until, cmp.Or(seconds(args.Timeout), s.patience))
	} else if args.Action == "stop" {
		j.stop()
	}
	if ctx.Err() != nil {
		return tools.Result{}, ctx.Err()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	// The status comes first, so that no output follows an end that the model was told of.
	j.told = j.ended()
	status := j.status()
	if j.denial() != "" {
		status += " The sandbox may have blocked it: see outside_sandbox."
	}
	text, note, end := j.output.since(j.read)
	if j.read = end; text == "" {
		note = "No new output."
	}
	return tools.Result{Text: report(text, note, status), Waited: waited}, nil
}

// await returns when the job ends, has new output with that text in it, or has had its time. It reports whether it had to wait.
func (s *Shell) await(ctx context.Context, j *job, until string, limit time.Duration) (waited bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s.mu.Lock()
	offset := j.read
	s.mu.Unlock()
	var grew <-chan struct{}
	for seen := ""; ; waited = true {
		if until != "" {
			var text string
			text, _, offset = j.output.since(offset)
			if seen += text; strings.Contains(seen, until) || strings.Contains(readable(seen), until) {
				return waited
			}
			seen, grew = thread.Tail(seen, len(until)+256), j.output.grew
		}
		select {
		case <-grew:
		case <-j.done:
			return true
		case <-ctx.Done():
			return true
		}
	}
}
