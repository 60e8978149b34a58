package cli

import "github.com/spf13/cobra"

func importCommand() *cobra.Command {
	var asJSON bool
	var file fileImport
	command := &cobra.Command{
		Use:   "import FILE",
		Short: "Take in an exported thread",
		Long:  "FILE is a thread that `reins export --format json` wrote; - is stdin.",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return file.importFile(command.Context(), args[0], asJSON)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the result as a JSON object")
	file.addFlags(command)
	return command
}
