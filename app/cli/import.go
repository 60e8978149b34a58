package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func importCommand() *cobra.Command {
	var asJSON bool
	var file fileImport
	command := &cobra.Command{
		Use:   "import [FILE]",
		Short: "Take in Claude Code's and Codex's own history, or an exported thread",
		Long: "With no FILE, it adds what is new in the agents' own history, which it only reads.\n" +
			"FILE is a thread that `reins export --format json` wrote; - is stdin.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 && file != (fileImport{}) {
				return errors.New("--project and --copy need a FILE")
			} else if len(args) == 0 {
				return importHistory(command.Context(), asJSON)
			}
			return file.importFile(command.Context(), args[0], asJSON)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the result, and any progress before it, as JSON lines")
	file.addFlags(command)
	return command
}
