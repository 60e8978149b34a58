package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/terminal"
	"reins/app/client"
	"reins/thread"
)

func rewindCommand() *cobra.Command {
	var params api.RewindParams
	var dryRun, asJSON bool
	command := &cobra.Command{
		Use:     "rewind ID --before-turn N",
		Short:   "Undo a thread's turns, in its files and its conversation",
		Long:    "Undo a thread's turns, in its files and its conversation. Edits that others made are kept.\nOn a conflict nothing is changed. Every rewind can be undone.",
		Example: "  reins rewind 3f9c0a1b2c3d4e5f --before-turn 2 --dry-run\n  reins rewind 3f9c0a1b2c3d4e5f --undo 1",
		Args:    cobra.ExactArgs(1),
		RunE: withServer(func(ctx context.Context, c *client.Client, args []string) error {
			params.Thread = args[0]
			return rewind(ctx, c, params, dryRun, asJSON)
		}),
	}
	flags := command.Flags()
	flags.IntVar(&params.BeforeTurn, "before-turn", 0, "undo turn `N` and all after it; turns count from 1")
	flags.IntVar(&params.OnlyTurn, "only-turn", 0, "undo turn `N` and keep the later ones")
	flags.Int64Var(&params.Undo, "undo", 0, "undo the rewind with this `NUMBER`")
	flags.BoolVar(&params.KeepConversation, "files-only", false, "keep the conversation")
	flags.BoolVar(&params.KeepFiles, "conversation-only", false, "keep the files")
	flags.StringArrayVar(&params.Leave, "leave", nil, "leave the file at this `PATH`, as listed, as it is")
	flags.StringArrayVar(&params.TakeOld, "take-old", nil, "replace the conflicting file at this `PATH` by its old version")
	flags.BoolVar(&dryRun, "dry-run", false, "only print what would change")
	flags.BoolVar(&asJSON, "json", false, "print one JSON object")
	command.MarkFlagsOneRequired("before-turn", "only-turn", "undo")
	command.MarkFlagsMutuallyExclusive("before-turn", "only-turn", "undo")
	command.MarkFlagsMutuallyExclusive("files-only", "conversation-only", "undo")
	return command
}

func rewind(ctx context.Context, c *client.Client, params api.RewindParams, dryRun, asJSON bool) error {
	plan, err := client.Call(ctx, c, api.RewindPreview, params)
	if err != nil {
		return err
	}
	for _, path := range slices.Concat(params.Leave, params.TakeOld) {
		if !slices.ContainsFunc(plan.Files, func(file api.RewindFile) bool { return file.Diff.Path == path }) {
			return fmt.Errorf("this rewind does not touch `%s`. Name a file as `--dry-run` lists it", path)
		}
	}
	conflict := slices.ContainsFunc(plan.Files, func(file api.RewindFile) bool { return file.Fate == api.FateConflict })
	var made api.Rewound
	if !dryRun && !conflict {
		params.Stamp = plan.Stamp
		if made, err = client.Call(ctx, c, api.RewindApply, params); err != nil {
			return err
		}
	}
	if asJSON {
		terminal.PrintJSON(struct {
			Thread  string           `json:"thread"`
			Applied bool             `json:"applied"`
			Rewind  int64            `json:"rewind,omitempty"`
			Files   []api.RewindFile `json:"files"`
			Notes   []string         `json:"notes,omitempty"`
		}{params.Thread, made.ID != 0, made.ID, append([]api.RewindFile{}, plan.Files...), plan.Notes})
	} else if err := printRewind(params.Thread, plan, made); err != nil {
		return err
	}
	if conflict {
		return thread.Problemf(thread.ProblemConflict, "Nothing was changed, because of a conflict.").
			WithRemedy("For each such file add `--leave PATH` or `--take-old PATH`, or use `--conversation-only`.")
	}
	return nil
}

func printRewind(id string, plan api.RewindPlan, made api.Rewound) error {
	verbs := map[thread.FileChange]string{thread.FileAdded: "recreated", thread.FileUpdated: "restored", thread.FileDeleted: "deleted"}
	if made.ID != 0 {
		fmt.Println(terminal.Line(made.Label) + ".")
	} else {
		verbs = map[thread.FileChange]string{thread.FileAdded: "would recreate", thread.FileUpdated: "would restore", thread.FileDeleted: "would delete"}
		if plan.Conversation != "" {
			fmt.Println(plan.Conversation)
		}
	}
	if len(plan.Files) == 0 {
		fmt.Println("No file is affected.")
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, file := range plan.Files {
		fate, remark := string(file.Fate), file.Reason
		if file.Fate == api.FateChanged {
			fate = verbs[file.Diff.Change]
		}
		if file.Unexplained {
			remark = "No edit call explains this change, so it may be yours. " + remark
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", fate, terminal.Line(file.Diff.Path), terminal.Line(remark))
	}
	err := table.Flush()
	for _, note := range plan.Notes {
		fmt.Println(terminal.Line(note))
	}
	if made.ID != 0 {
		fmt.Printf("To undo this: reins rewind %s --undo %d\n", id, made.ID)
	}
	return err
}
