package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/terminal"
	"reins/app/client"
	"reins/store"
)

type hitLine struct {
	Thread  string `json:"thread"`
	Item    int64  `json:"item"`
	Snippet string `json:"snippet"`
}

func searchCommand() *cobra.Command {
	var asJSON bool
	var params api.SearchParams
	command := &cobra.Command{
		Use:     "search TEXT",
		Short:   "Find messages, commands, paths and output, newest first",
		Example: "  reins search foo.go\n  reins search -- --force",
		RunE: func(command *cobra.Command, words []string) error {
			if params.Text = strings.Join(words, " "); strings.TrimSpace(params.Text) == "" {
				return errors.New("there is no text to look for. See `reins search --help`")
			}
			return search(command.Context(), params, asJSON)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object per hit")
	command.Flags().StringVar(&params.Thread, "thread", "", "look only in the thread with this `ID`")
	return command
}

func search(ctx context.Context, params api.SearchParams, asJSON bool) error {
	c, err := attach(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	var last string
	for more := true; more; more = params.Cursor != "" {
		page, err := client.Call(ctx, c, api.Search, params)
		if err != nil {
			return err
		}
		for _, hit := range page.Hits {
			printHit(hit, hit.Thread != last, asJSON)
			last = hit.Thread
		}
		params.Cursor = page.Next
	}
	if last == "" && !asJSON {
		fmt.Fprintln(os.Stderr, "Nothing matches.")
	}
	return nil
}

func printHit(hit store.Hit, firstOfThread, asJSON bool) {
	if asJSON {
		terminal.PrintJSON(hitLine{hit.Thread, hit.Item, hit.Snippet.String()})
		return
	}
	if firstOfThread {
		fmt.Printf("%s  %s\n", hit.Thread, terminal.Line(hit.ThreadTitle))
	}
	fmt.Printf("%6d  %s  %s\n", hit.Item, minuteOf(hit.At), terminal.Line(hit.Snippet.String()))
}
