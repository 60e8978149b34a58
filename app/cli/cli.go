// Package cli is the command line. Every command but serve and doctor is a client of the server.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/terminal"
	"reins/app/client"
	"reins/app/config"
	"reins/app/environ"
	"reins/thread"
)

// exitCode ends the program after a command has said all there is to say.
type exitCode int

func (e exitCode) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// Main runs the command line and returns its exit code.
func Main() int {
	cobra.MousetrapHelpText = "" // A double click on Windows opens the app.
	root := openCommand()
	root.Version, root.SilenceUsage, root.SilenceErrors = config.Version, true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w. See `%s --help`", err, command.CommandPath())
	})
	root.AddCommand(serveCommand(), stopCommand(), runCommand(), threadsCommand(), historyCommand(), searchCommand(), doctorCommand())
	root.AddCommand(exportCommand(), importCommand(), rewindCommand())
	root.AddCommand(pairCommand(), devicesCommand())
	explainArguments(root)
	err := root.Execute()
	if code, said := errors.AsType[exitCode](err); said {
		return int(code)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "reins:", terminal.Plain(err.Error()))
		return 1
	}
	return 0
}

// explainArguments makes the commands below the root answer the wrong number of arguments with its usage.
func explainArguments(command *cobra.Command) {
	if check := command.Args; check != nil && command.HasParent() {
		command.Args = func(command *cobra.Command, args []string) error {
			if check(command, args) == nil {
				return nil
			}
			cause := "an argument is missing"
			if len(args) > 0 {
				cause = "there are too many arguments"
			}
			return fmt.Errorf("%s for `%s`. See `%s --help`", cause, strings.TrimSuffix(command.UseLine(), " [flags]"), command.CommandPath())
		}
	}
	for _, below := range command.Commands() {
		explainArguments(below)
	}
}

// attach connects to the server. One that has to be started gets none of this shell's keys, since it outlives the command.
func attach(ctx context.Context) (*client.Client, error) {
	home, err := config.OpenHome()
	if err != nil {
		return nil, err
	}
	return attachTo(ctx, home, environ.Bare(os.Environ()))
}

func attachTo(ctx context.Context, home config.Home, env []string) (*client.Client, error) {
	c, err := client.Attach(ctx, home, env)
	if err == nil && c.Note() != "" {
		fmt.Fprintln(os.Stderr, "reins:", terminal.Plain(c.Note()))
	}
	return c, err
}

// withServer makes a command of a function that needs the server.
func withServer(run func(context.Context, *client.Client, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		c, err := attach(command.Context())
		if err != nil {
			return err
		}
		defer c.Close()
		return run(command.Context(), c, args)
	}
}

func addProject(ctx context.Context, c *client.Client, dir string) (thread.Project, error) {
	path, err := filepath.Abs(dir)
	if err != nil {
		return thread.Project{}, err
	}
	return client.Call(ctx, c, api.ProjectAdd, api.PathParams{Path: path})
}

func minuteOf(at int64) string { return time.UnixMilli(at).Format("2006-01-02 15:04") }
