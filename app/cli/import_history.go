package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"time"

	"golang.org/x/term"

	"reins/app/api"
	"reins/app/cli/terminal"
	"reins/app/client"
)

type importLine struct {
	Type string `json:"type"`
	api.ImportReport
}

// importHistory has the server take in the harnesses' own history, and follows it. Ctrl-C cancels.
func importHistory(ctx context.Context, asJSON bool) error {
	c, err := attach(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	live, shown := !asJSON && term.IsTerminal(int(os.Stderr.Fd())), 0
	report, err := client.Call(ctx, c, api.HistoryImport, api.None{})
	for err == nil && report.Running() {
		if asJSON && report.Done+report.Turns != shown {
			shown = report.Done + report.Turns
			terminal.PrintJSON(importLine{"progress", report})
		} else if live {
			fmt.Fprintf(os.Stderr, "\rImporting: %d of %d sessions, %d turns", report.Done, report.Sessions, report.Turns)
		}
		select {
		case <-interrupts:
			_, err = client.Call(ctx, c, api.HistoryImportCancel, api.None{})
		case <-time.After(50 * time.Millisecond):
			report, err = client.Call(ctx, c, api.HistoryImportStatus, api.None{})
		}
	}
	if live {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	if err != nil {
		return err
	}
	if asJSON {
		terminal.PrintJSON(importLine{"result", report})
	} else {
		printImport(report)
	}
	if report.Status != "completed" || report.Failed > 0 {
		return exitCode(1)
	}
	return nil
}

func printImport(report api.ImportReport) {
	for _, flaw := range report.Flaws {
		place := flaw.Path
		if flaw.Line > 0 {
			place += fmt.Sprintf(":%d", flaw.Line)
		}
		fmt.Fprintln(os.Stderr, terminal.Line(place+": "+flaw.Cause))
	}
	if report.MoreFlaws > 0 {
		fmt.Fprintf(os.Stderr, "And %d more that could not be read.\n", report.MoreFlaws)
	}
	if report.Status != "completed" {
		fmt.Fprintln(os.Stderr, "The import was cancelled. Run it again for the rest.")
	}
	if report.Status == "completed" && report.Sessions == 0 && len(report.Flaws) == 0 {
		fmt.Println("No agent has a history of its own to import.")
		return
	}
	fmt.Printf("Sessions: %d. New threads: %d. Updated threads: %d. Turns added: %d. Tool calls added: %d.\n",
		report.Done, report.Added, report.Updated, report.Turns, report.Calls)
}
