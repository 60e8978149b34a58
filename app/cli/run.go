package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"reins/app/api"
	"reins/app/cli/run"
	"reins/app/cli/terminal"
	"reins/app/client"
	"reins/app/goals"
	"reins/backends/usertext"
	"reins/thread"
)

func runCommand() *cobra.Command {
	var options run.Options
	command := &cobra.Command{
		Use:   "run [flags] PROMPT",
		Short: "Run one turn in the current folder",
		Long: "Run one turn in the current folder, with this shell's environment. It shows live in the app.\n" +
			"A - as the last word is replaced by stdin. Requests are asked on the terminal; with no terminal they are denied.\n" +
			"Ctrl-C stops the turn. The exit code is 0 only if the turn completed.\n" +
			"With /goal as the prompt's first word it waits for the goal, and exits 0 only if that is met.",
		Example: "  reins run --mode edits 'Fix the failing test'\n  git diff | reins run --backend codex 'Review this' -",
		RunE: func(command *cobra.Command, args []string) (err error) {
			if options.Prompt, err = promptOf(args); err != nil {
				return err
			}
			options.StdinUsed, options.ProfileGiven = readsStdin(args), command.Flags().Changed("profile")
			return runTurn(command.Context(), options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Settings.Backend, "backend", "", "the agent: claude, codex, opencode, gemini, native (the built-in one) or one that you added (default: the first that is ready)")
	flags.StringVar(&options.Settings.Model, "model", "", "the model (default: the agent's own)")
	flags.StringVar(&options.Settings.Effort, "effort", "", "the reasoning effort (default: the model's own)")
	flags.StringVar(&options.Settings.Profile, "profile", "", "the built-in agent's prompt and tools, such as bash; '' for those of the model's family (default: that, or the thread's)")
	flags.StringVar((*string)(&options.Settings.Mode), "mode", "", "plan, ask, edits, auto or full (default: ask, or the thread's)")
	flags.StringVar(&options.Thread, "thread", "", "continue the thread with this `ID`, in its own folder")
	flags.BoolVar(&options.Fresh, "fresh", false, "with --thread: continue in a new thread, which gets a handoff from that one")
	flags.BoolVar(&options.Worktree, "worktree", false, "work in a new git worktree, on a branch of its own")
	flags.StringVar(&options.Base, "base", "", "with --worktree: the `BRANCH` to begin from (default: the one that is checked out)")
	command.MarkFlagsMutuallyExclusive("worktree", "thread")
	flags.BoolVar(&options.JSON, "json", false, "print one JSON object per line; the last is the result")
	_ = command.RegisterFlagCompletionFunc("mode", cobra.FixedCompletions([]string{"plan", "ask", "edits", "auto", "full"}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func readsStdin(args []string) bool { return len(args) > 0 && args[len(args)-1] == "-" }

func promptOf(args []string) (string, error) {
	prompt := strings.Join(args, " ")
	if readsStdin(args) {
		data, err := io.ReadAll(io.LimitReader(usertext.Reader(os.Stdin), thread.LongestMessage+1))
		if err != nil {
			return "", fmt.Errorf("read the prompt: %w", err)
		}
		if len(data) > thread.LongestMessage { // It was cut, and with fewer CRs could pass for whole.
			return "", thread.Message{Text: string(data)}.Check()
		}
		if err := usertext.CheckUTF8(string(data)); err != nil {
			return "", fmt.Errorf("in the prompt on stdin, %w. Convert it, for example with iconv", err)
		}
		if prompt = strings.Join(args[:len(args)-1], " "); prompt != "" {
			prompt += "\n\n"
		}
		prompt += usertext.Plain(data)
	}
	if strings.TrimSpace(prompt) == "" {
		return "", errors.New("the prompt is empty. Give it as an argument, or give - to read it from stdin")
	}
	return prompt, thread.Message{Text: prompt}.Check()
}

func runTurn(ctx context.Context, options run.Options) error {
	if options.Fresh && options.Thread == "" {
		return errors.New("--fresh needs --thread with the thread to continue. `reins threads` lists them")
	}
	if options.Base != "" && !options.Worktree {
		return errors.New("--base needs --worktree")
	}
	if _, err := goals.Parse(options.Prompt); err != nil { // Before a thread is made for it.
		return err
	}
	c, err := attach(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	if options.Thread == "" {
		project, created, err := createThread(ctx, c, options)
		if err != nil {
			return err
		}
		options.Thread = created.ID
		var warning sync.WaitGroup
		defer warning.Wait()
		warning.Go(func() { warnIfUntrusted(ctx, c, project, created) })
	} else if options.Fresh {
		fresh, err := client.Call(ctx, c, api.ThreadContinue, api.ThreadRef{Thread: options.Thread})
		if err != nil {
			return err
		}
		options.Thread = fresh.ID
	}
	status, err := run.Turn(ctx, c, options)
	switch {
	case err != nil || status == thread.TurnCompleted:
		return err
	case status == thread.TurnInterrupted:
		return exitCode(130)
	}
	return exitCode(1)
}

func createThread(ctx context.Context, c *client.Client, options run.Options) (project thread.Project, created thread.Thread, err error) {
	if project, err = addProject(ctx, c, "."); err != nil {
		return project, created, err
	}
	params := api.CreateParams{Project: project.ID, Settings: options.Settings}
	if params.Folder, err = os.Getwd(); err != nil {
		return project, created, err
	}
	if options.Worktree {
		params.Worktree = &api.NewWorktree{Base: options.Base, Name: thread.Headline(options.Prompt, 200)}
	}
	if created, err = client.Call(ctx, c, api.ThreadCreate, params); err == nil && options.Worktree {
		fmt.Fprintf(os.Stderr, "reins: Working on the branch %s, in %s\n", terminal.Line(created.Worktree.Branch), terminal.Line(created.Workspace))
	}
	return project, created, err
}

// warnIfUntrusted runs beside the turn, which checks for itself and fails if the configuration cannot be read.
func warnIfUntrusted(ctx context.Context, c *client.Client, project thread.Project, t thread.Thread) {
	trust, err := client.Call(ctx, c, api.ProjectTrust, api.PlaceRef{Project: project.ID, Thread: t.ID})
	if err == nil && !trust.Trusted {
		fmt.Fprintf(os.Stderr, "reins: The hooks, MCP servers and settings of %s are not loaded. Run `reins .` to review and trust them.\n", terminal.Line(project.Name))
	}
}
