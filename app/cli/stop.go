package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/client"
	"reins/app/config"
	"reins/thread"
)

const stopWithin = 30 * time.Second

func stopCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "End the server, interrupting any running turn",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return stopServer(command.Context()) },
	}
}

// stopServer returns once the server has let go of the data folder.
func stopServer(ctx context.Context) error {
	home, err := config.OpenHome()
	if err != nil {
		return err
	}
	if !home.Owned() {
		fmt.Fprintln(os.Stderr, "No Reins server is running.")
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, stopWithin)
	defer cancel()
	for asked := false; home.Owned(); time.Sleep(5 * time.Millisecond) {
		if ctx.Err() != nil {
			return thread.Problemf(thread.ProblemHung, "The server did not stop within %s.", stopWithin).WithRemedy("End the `reins serve` process.")
		}
		if asked {
			continue
		}
		c, err := client.Connect(ctx, home)
		if asked = err == nil; asked {
			_, err = client.Call(ctx, c, api.AppStop, api.None{})
			c.Close()
		}
		if err != nil && !errors.Is(err, client.ErrNoServer) && !errors.Is(err, client.ErrGone) {
			return err
		}
	}
	return nil
}
