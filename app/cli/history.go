package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/terminal"
	"reins/app/client"
	"reins/store"
	"reins/thread"
)

type callLine struct {
	Thread     string          `json:"thread"`
	Backend    string          `json:"backend"`
	Kind       thread.ToolKind `json:"kind"`
	Title      string          `json:"title"`
	Outcome    thread.Outcome  `json:"outcome"`
	ExitCode   *int            `json:"exitCode"`
	DecidedBy  thread.Decider  `json:"decidedBy"`
	Rule       string          `json:"rule,omitempty"`
	Item       int64           `json:"item"`
	At         int64           `json:"at"`
	DurationMs int64           `json:"durationMs"`
}

func historyCommand() *cobra.Command {
	var asJSON, asCSV, failed bool
	var since time.Duration
	var filter store.CallFilter
	command := &cobra.Command{
		Use:     "history",
		Short:   "List tool calls, newest first",
		Example: "  reins history --failed --since 24h\n  reins history --file go.mod --csv > calls.csv",
		Args:    cobra.NoArgs,
		RunE: withServer(func(ctx context.Context, c *client.Client, _ []string) error {
			if failed {
				filter.Outcome = thread.OutcomeFailed
			}
			if since != 0 {
				filter.Since = time.Now().Add(-since.Abs()).UnixMilli()
			}
			if asCSV {
				return printCSV(ctx, c, filter)
			}
			return listCalls(ctx, c, filter, asJSON)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&filter.Thread, "thread", "", "only the calls of the thread with this `ID`")
	flags.BoolVar(&failed, "failed", false, "only those that failed")
	flags.StringVar((*string)(&filter.Outcome), "outcome", "", "only those with this `OUTCOME`: running, ok, failed, denied or interrupted")
	flags.StringVar((*string)(&filter.Kind), "kind", "", "only those of this `KIND`: shell, read, edit, search, web, mcp, agent or other")
	flags.StringVar(&filter.Backend, "backend", "", "only those of the agent with this `NAME`; \"user\" is you")
	flags.StringVar(&filter.File, "file", "", "only those that touch a path that holds this `TEXT`")
	flags.StringVar(&filter.Text, "text", "", "only those with this `TEXT` in the command, a path or the output")
	flags.DurationVar(&since, "since", 0, "only those of the last `DURATION`, such as 90m or 24h")
	flags.BoolVar(&asJSON, "json", false, "print one JSON object per call")
	flags.BoolVar(&asCSV, "csv", false, "print CSV for a spreadsheet")
	command.MarkFlagsMutuallyExclusive("json", "csv")
	command.MarkFlagsMutuallyExclusive("failed", "outcome")
	return command
}

func printCSV(ctx context.Context, c *client.Client, filter store.CallFilter) error {
	download, err := client.Call(ctx, c, api.HistoryExport, filter)
	if err != nil {
		return err
	}
	body, err := c.Address.Fetch(ctx, download)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	_, err = io.Copy(os.Stdout, body)
	return err
}

// callColumns have fixed widths, so that each page is printed as it comes.
const callColumns = "%-16s  %-16s  %-8s  %-6s  %-11s  %-8s  %s\n"

func listCalls(ctx context.Context, c *client.Client, filter store.CallFilter, asJSON bool) error {
	out, listed := bufio.NewWriter(os.Stdout), 0
	for params := (api.HistoryParams{Filter: filter, Limit: 100, WholeTitles: asJSON}); ; params.Limit = 1000 {
		page, err := client.Call(ctx, c, api.HistoryList, params)
		for _, row := range page.Calls {
			call := row.Item.Call
			if listed++; asJSON {
				terminal.PrintJSON(callLine{row.Thread, row.Backend, call.Kind, call.Title, call.Outcome, call.ExitCode, call.DecidedBy, call.Rule, row.Item.Seq, row.Item.At, call.DurationMs})
				continue
			} else if listed == 1 {
				fmt.Fprintf(out, callColumns, "TIME", "THREAD", "AGENT", "KIND", "OUTCOME", "DECIDED", "TITLE")
			}
			outcome := string(call.Outcome)
			if call.Outcome == thread.OutcomeFailed && call.ExitCode != nil {
				outcome = fmt.Sprintf("failed %d", *call.ExitCode)
			}
			title := terminal.Line(cmp.Or(call.Title, call.Name))
			if call.Rule != "" {
				title += "  [rule: " + call.Rule + "]"
			}
			line := fmt.Sprintf(callColumns, minuteOf(row.Item.At), row.Thread, row.Backend, call.Kind, outcome,
				cmp.Or(call.DecidedBy, "-"), title)
			fmt.Fprint(out, terminal.Spelled(line))
		}
		if err = cmp.Or(err, out.Flush()); err != nil {
			return err
		}
		if params.Cursor = page.Next; page.Next == 0 {
			break
		}
	}
	if listed == 0 && !asJSON {
		fmt.Fprintln(os.Stderr, "There are no such tool calls.")
	}
	return nil
}
