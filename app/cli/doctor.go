package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"reins/app/cli/terminal"
	"reins/thread"
)

// finding is the state of one thing that Reins needs.
type finding struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
	// optional things do not make the command fail.
	optional bool
	// absent marks an agent that is not installed, and need not be.
	absent bool
}

func found(name, detail string, err error) finding {
	if err != nil {
		problem := thread.AsProblem(err)
		return finding{Name: name, Detail: problem.Message, Remedy: problem.Remedy}
	}
	return finding{Name: name, OK: true, Detail: detail}
}

func doctorCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the agents, git, gh, the sandbox and the data folder, and say how to mend what fails",
		Long:  "Check the agents, git, gh, the sandbox and the data folder, and say how to mend what fails.\nThe exit code is 0 if a thread can be run: the data folder works and at least one agent is ready.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			for _, f := range examine(command.Context()) {
				if !f.OK && !f.optional {
					err = exitCode(1)
				}
				if asJSON {
					terminal.PrintJSON(f)
				} else {
					f.print()
				}
			}
			if err != nil && !asJSON {
				fmt.Println("\nNo thread can run yet. Mend what is marked ✗; of the agents, any one is enough.")
			}
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object per check")
	return command
}

func (f finding) print() {
	if f.absent {
		fmt.Printf("- %-12s %s\n", terminal.Line(f.Name), terminal.Line("not installed. "+f.Remedy))
		return
	}
	mark := "✓"
	if !f.OK {
		mark = "✗"
	}
	fmt.Printf("%s %-12s %s\n", mark, terminal.Line(f.Name), terminal.Line(f.Detail))
	if f.Remedy != "" {
		fmt.Printf("  %-12s %s\n", "", terminal.Line(f.Remedy))
	}
}
