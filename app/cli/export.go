package cli

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/terminal"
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
		RunE: func(command *cobra.Command, args []string) error {
			return exportThread(command.Context(), api.ExportParams{Thread: args[0], Format: format, Env: os.Environ()})
		},
	}
	command.Flags().StringVar(&format, "format", "md", "md or json")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"md", "json"}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func exportThread(ctx context.Context, params api.ExportParams) error {
	c, err := attach(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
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

// fileImport is `reins import` with a file.
type fileImport struct {
	folder string
	copy   bool
}

func (f *fileImport) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&f.folder, "project", "", "with FILE: put the thread in the project in this `DIR` (default: the folder that the file names)")
	command.Flags().BoolVar(&f.copy, "copy", false, "with FILE: import the thread under a new id, even if it is here already")
	_ = command.MarkFlagDirname("project")
}

func (f *fileImport) run(ctx context.Context, path string) (imported api.ImportedThread, err error) {
	file, query := os.Stdin, url.Values{}
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return imported, err
		}
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return imported, fmt.Errorf("%s is a folder. Name the file that `reins export ID --format json` wrote", path)
	}
	if f.folder != "" {
		dir, err := filepath.Abs(f.folder)
		if err != nil {
			return imported, err
		}
		query.Set("folder", dir)
	}
	if f.copy {
		query.Set("copy", "")
	}
	c, err := attach(ctx)
	if err != nil {
		return imported, err
	}
	defer c.Close()
	return c.Address.Import(ctx, file, query)
}

// importFile prints the thread's id to stdout, or with asJSON its line of `reins threads`, and the rest to stderr.
func (f *fileImport) importFile(ctx context.Context, path string, asJSON bool) error {
	imported, err := f.run(ctx, path)
	t := imported.Thread
	title, folder := terminal.Line(t.Title), terminal.Line(t.Workspace)
	switch {
	case err != nil:
		return err
	case imported.Behind:
		return fmt.Errorf("an earlier state of this thread is already here, as %s, so nothing was imported. Add --copy to have both, or delete that one first", t.ID)
	case imported.Existed:
		fmt.Fprintf(os.Stderr, "“%s” is already here, in %s, so nothing was imported. --copy imports it as another thread.\n", title, folder)
	case imported.FolderMissing:
		fmt.Fprintf(os.Stderr, "Imported “%s”. Its folder %s is not on this machine, so it can be read but not continued.\n"+
			"Choose a folder for it in the app, or import it again with --copy --project DIR.\n", title, folder)
	default:
		fmt.Fprintf(os.Stderr, "Imported “%s” into %s.\n", title, folder)
	}
	if t.Archived {
		fmt.Fprintln(os.Stderr, "It is in the archive.")
	}
	if asJSON {
		terminal.PrintJSON(lineOf(t))
	} else {
		fmt.Println(t.ID)
	}
	return nil
}
