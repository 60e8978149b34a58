package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/client"
)

func exportCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:     "export ID",
		Short:   "Print a thread as Markdown, or as JSON that can be imported",
		Long:    "Print a whole thread. Providers' keys are hidden; any other secret in it is printed as it is.",
		Example: "  reins export 3f9c0a1b2c3d4e5f > thread.md\n  reins export 3f9c0a1b2c3d4e5f --format json > thread.json",
		Args:    cobra.ExactArgs(1),
		RunE: withServer(func(ctx context.Context, c *client.Client, args []string) error {
			return exportThread(ctx, c, api.ExportParams{Thread: args[0], Format: format, Env: os.Environ()})
		}),
	}
	command.Flags().StringVar(&format, "format", "md", "md or json")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"md", "json"}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func exportThread(ctx context.Context, c *client.Client, params api.ExportParams) error {
	download, err := client.Call(ctx, c, api.ThreadExport, params)
	if err != nil {
		return err
	}
	content, err := c.Address.Fetch(ctx, download)
	if err == nil {
		defer func() { _ = content.Close() }()
		_, err = io.Copy(os.Stdout, content)
	}
	if err != nil {
		return fmt.Errorf("the export is incomplete: %w", err)
	}
	return nil
}
