package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/terminal"
	"reins/app/client"
	"reins/thread"
)

type threadLine struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Project is the project's folder.
	Project  string        `json:"project"`
	Backend  string        `json:"backend"`
	Status   thread.Status `json:"status"`
	Archived bool          `json:"archived,omitempty"`
	// Branch is that of its worktree.
	Branch string `json:"branch,omitempty"`
}

func lineOf(t thread.Thread) threadLine {
	return threadLine{t.ID, t.Title, t.ProjectFolder(), t.Settings.Backend, t.Status, t.Archived, t.Worktree.Branch}
}

func threadsCommand() *cobra.Command {
	var asJSON, archived bool
	command := &cobra.Command{
		Use:   "threads",
		Short: "List threads, newest first",
		Args:  cobra.NoArgs,
		RunE: withServer(func(ctx context.Context, c *client.Client, _ []string) error {
			return listThreads(ctx, c, archived, asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object per thread")
	command.Flags().BoolVar(&archived, "archived", false, "list the archived threads instead")
	return command
}

func listThreads(ctx context.Context, c *client.Client, archived, asJSON bool) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for params := (api.ListParams{Archived: &archived}); ; {
		page, err := client.Call(ctx, c, api.ThreadsList, params)
		switch {
		case err != nil:
			return err
		case asJSON || params.Cursor != "":
		case len(page.Threads) == 0:
			fmt.Fprintln(os.Stderr, "There are no such threads. `reins run PROMPT` starts one.")
		default:
			fmt.Fprintln(table, "ID\tSTATUS\tAGENT\tPROJECT\tTITLE")
		}
		for _, t := range page.Threads {
			if asJSON {
				terminal.PrintJSON(lineOf(t))
			} else {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", t.ID, t.Status, t.Settings.Backend, terminal.Line(filepath.Base(t.ProjectFolder())), terminal.Line(t.Title))
			}
		}
		if params.Cursor = page.Next; page.Next == "" {
			return table.Flush()
		}
	}
}
