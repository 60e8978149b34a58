package cli

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/terminal"
)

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
