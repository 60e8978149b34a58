package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"rsc.io/qr"

	"reins/app/api"
	"reins/app/cli/terminal"
	"reins/app/client"
	"reins/app/devices"
	"reins/store"
)

func pairCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "pair",
		Short: "Draw a one-time QR link that pairs a phone or another machine",
		Args:  cobra.NoArgs,
		RunE:  withServer(pair),
	}
}

func pair(ctx context.Context, c *client.Client, _ []string) error {
	if _, err := client.Call(ctx, c, api.DevicesListen, api.None{}); err != nil {
		return err
	}
	link, err := client.Call(ctx, c, api.DeviceLink, api.None{})
	if err != nil {
		return err
	}
	code, err := qr.Encode(link.URL, qr.L)
	if err != nil {
		return err
	}
	fmt.Print(drawQR(code, term.IsTerminal(int(os.Stdout.Fd()))))
	fmt.Println(link.URL)
	fmt.Fprintf(os.Stderr, "Scan the code or open the link. It works once, for %.0f minutes, and that device can then run commands as you.\n", devices.LinkLasts.Minutes())
	list, err := client.Call(ctx, c, api.DevicesList, api.None{})
	if list.Reach.Problem != nil {
		fmt.Fprintln(os.Stderr, "reins:", terminal.Plain(list.Reach.Problem.Error()))
	}
	return err
}

// drawQR draws the light modules, two to a character. Colours make that right on a light terminal too.
func drawQR(code *qr.Code, coloured bool) string {
	const margin = 4
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	var drawing strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		var line string
		for x := -margin; x < code.Size+margin; x++ {
			line += blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}]
		}
		if coloured {
			line = "\x1b[38;5;231;48;5;16m" + line + "\x1b[0m"
		}
		drawing.WriteString(line + "\n")
	}
	return drawing.String()
}

func devicesCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "devices",
		Short: "List the paired devices",
		Args:  cobra.NoArgs,
		RunE:  withServer(func(ctx context.Context, c *client.Client, _ []string) error { return listDevices(ctx, c, asJSON) }),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object per device")
	command.AddCommand(&cobra.Command{
		Use:   "revoke ID",
		Short: "End a device's access at once",
		Args:  cobra.ExactArgs(1),
		RunE: withServer(func(ctx context.Context, c *client.Client, args []string) error {
			_, err := client.Call(ctx, c, api.DeviceRevoke, api.DeviceRef{Device: args[0]})
			return err
		}),
	})
	return command
}

func listDevices(ctx context.Context, c *client.Client, asJSON bool) error {
	list, err := client.Call(ctx, c, api.DevicesList, api.None{})
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if len(list.Devices) == 0 {
		fmt.Fprintln(os.Stderr, "No device is paired. `reins pair` pairs one.")
	} else if !asJSON {
		fmt.Fprintln(table, "ID\tPAIRED\tLAST SEEN\tNAME")
	}
	for _, device := range list.Devices {
		connected, seen := slices.Contains(list.Connected, device.ID), minuteOf(device.SeenAt)
		if connected {
			seen = "now"
		}
		if asJSON {
			terminal.PrintJSON(struct {
				store.Device
				Connected bool `json:"connected"`
			}{device, connected})
		} else {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", device.ID, time.UnixMilli(device.PairedAt).Format(time.DateOnly), seen, terminal.Line(device.Name))
		}
	}
	return table.Flush()
}
