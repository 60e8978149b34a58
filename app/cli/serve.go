package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/client"
	"reins/app/config"
	"reins/app/logs"
	"reins/app/server"
	"reins/store"
	"reins/thread"
)

func serveCommand() *cobra.Command {
	var options server.Options
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the server in the foreground and print its URL",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return serve(command.Context(), options) },
	}
	command.Flags().StringVar(&options.Flags.Listen, "listen", "", "`HOST:PORT` to listen on; port 0 picks a free one; beyond loopback it needs TLS or a proxy (default: loopback, on the last port used)")
	command.Flags().StringVar(&options.Flags.TLSCert, "tls-cert", "", "PEM `FILE` of the certificate chain with which --listen serves paired devices")
	command.Flags().StringVar(&options.Flags.TLSKey, "tls-key", "", "PEM `FILE` of that certificate's key")
	command.Flags().StringVar(&options.Flags.Proxy, "proxy", "", "public https `URL` of a reverse proxy that passes paired devices on to --listen, by default 127.0.0.1:7700")
	command.Flags().BoolVar(&options.Background, "background", false, "leave once there is no client and no work")
	_ = command.Flags().MarkHidden("background")
	return command
}

func serve(ctx context.Context, options server.Options) (err error) {
	if options.Home, err = config.OpenHome(); err != nil {
		return err
	}
	// Before any other file is read, since those may be of a newer format too.
	if err := store.RefuseNewer(options.Home.Database()); err != nil {
		return err
	}
	logs.Begin(options.Home, options.Background)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	for _, path := range []*string{&options.Flags.TLSCert, &options.Flags.TLSKey} {
		if *path != "" && !strings.HasPrefix(*path, "~") {
			if *path, err = filepath.Abs(*path); err != nil {
				return err
			}
		}
	}
	options.Ready = func(reach api.Reach, token string) {
		fmt.Printf("%s/#token=%s\n", reach.Local, token)
		if reach.URL != "" && !options.Background {
			fmt.Fprintf(os.Stderr, "Devices reach this server at %s, by way of %s. `reins pair` pairs one.\n", reach.URL, reach.Listen)
		}
		if reach.Problem != nil {
			fmt.Fprintln(os.Stderr, "reins:", reach.Problem)
		}
	}
	options.Succeed = func(program string) error {
		_, err := client.Start(options.Home, program, os.Environ())
		return err
	}
	err = server.Run(ctx, options)
	switch {
	case !errors.Is(err, config.ErrServed):
		return err
	case options.Background:
		return nil
	}
	url, _, _ := options.Home.URL() // It is only for the message.
	return thread.Problemf(thread.ProblemConflict, "A server already runs on `%s`, at %s.", options.Home, url).WithRemedy("Open it with `reins`, or end it with `reins stop`.")
}
