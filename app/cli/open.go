package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"reins/app/api"
	"reins/app/client"
	"reins/app/config"
	"reins/app/desktop"
	"reins/app/environ"
	"reins/backends/proc"
)

// launchWithin is how long a window or a browser gets to fail before it counts as open.
const launchWithin = time.Second

func openCommand() *cobra.Command {
	var inBrowser bool
	command := &cobra.Command{
		Use:   "reins [DIR]",
		Short: "One window for all your coding agents",
		Long: "Reins is one window for all your coding agents.\n\nWith no command it opens the app, on the project in DIR if one is given:\n" +
			"the window where the desktop build is installed, else the browser.",
		Args: folderOrNothing,
		// Cobra sets no distance of its own for a command that takes arguments.
		SuggestionsMinimumDistance: 2,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: func(command *cobra.Command, args []string) error {
			return open(command.Context(), args, inBrowser)
		},
	}
	command.Flags().BoolVar(&inBrowser, "browser", false, "open the browser even where the window is installed")
	return command
}

// folderOrNothing takes a first word that names nothing for a mistyped command.
func folderOrNothing(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil {
		remedy := "See `reins --help`"
		if near := root.SuggestionsFor(args[0]); len(near) > 0 {
			remedy = "Did you mean `reins " + near[0] + "`?"
		}
		return fmt.Errorf("`%s` is neither a folder nor a command. %s", args[0], remedy)
	}
	if len(args) > 1 {
		return errors.New("give one folder at a time. See `reins --help`")
	}
	return nil
}

func open(ctx context.Context, dirs []string, inBrowser bool) error {
	home, err := config.OpenHome()
	if err != nil {
		return err
	}
	c, err := attachTo(ctx, home, os.Environ())
	if err != nil {
		// Started from an icon, the program has nowhere else to say why.
		if hasScreen() && !inBrowser && !term.IsTerminal(int(os.Stderr.Fd())) && environ.CallingThread(home) == "" {
			if desktop.Built {
				return errors.Join(err, desktop.Open(home, desktop.Launch{Failure: err}, func() {}))
			}
			openWindow(dirs)
		}
		return err
	}
	defer c.Close()
	route := url.Values{}
	for _, dir := range dirs {
		project, err := addProject(ctx, c, dir)
		if err != nil {
			return err
		}
		route.Set("project", project.ID)
	}
	// An agent's command gets no window, and is refused the ticket.
	if hasScreen() && !inBrowser && c.Address.Thread == "" {
		if desktop.Built {
			// From then on the page keeps the server, and unlike this client it can follow an upgrade.
			return desktop.Open(home, desktop.Launch{Route: route.Encode(), Note: c.Note()}, c.Close)
		}
		if openWindow(dirs) {
			return nil
		}
	}
	ticket, err := client.Call(ctx, c, api.AppTicket, api.None{})
	if err != nil {
		return err
	}
	route.Set("ticket", ticket)
	if hasScreen() && launch(func() error { return browser.OpenURL(c.Address.URL + "/#" + route.Encode()) }) {
		fmt.Println("Reins is open in your browser, at", c.Address.URL)
		return nil
	}
	route.Del("ticket")
	route.Set("token", c.Address.Token)
	fmt.Printf("Open this in a browser:\n%s/#%s\n", c.Address.URL, route.Encode())
	fmt.Fprintln(os.Stderr, "With no page open, this server leaves after a minute; `reins serve` runs one that stays.")
	return nil
}

func hasScreen() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}

// openWindow starts the desktop build, if it is installed beside this program.
func openWindow(args []string) bool {
	self, err := os.Executable()
	if err != nil {
		return false
	}
	name := "reins-desktop"
	if strings.HasSuffix(self, ".exe") {
		name += ".exe"
	}
	window := exec.Command(filepath.Join(filepath.Dir(self), name), args...)
	proc.Detach(window)
	return launch(window.Run)
}

// launch reports whether a program that may run for hours has started well.
func launch(run func() error) bool {
	browser.Stdout, browser.Stderr = nil, nil
	done := make(chan error, 1)
	go func() { done <- run() }()
	select {
	case err := <-done:
		return err == nil
	case <-time.After(launchWithin):
		return true
	}
}
