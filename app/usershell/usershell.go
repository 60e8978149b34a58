// Package usershell runs the commands that the user types after "!".
package usershell

import (
	"context"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"reins/app/engine"
	"reins/app/environ"
	"reins/backends/proc"
	"reins/store"
	"reins/thread"
)

// Run starts a command in a thread's workspace, in the user's shell. enter readies the workspace and returns the environment.
// callID makes a repeat harmless.
func Run(e *engine.Engine, enter func(context.Context, thread.Thread) ([]string, error), threadID, callID, command string) error {
	if command = strings.TrimSpace(command); command == "" {
		return thread.Invalidf("There is no command after `!`.")
	} else if len(command) > thread.LongestCommand {
		return thread.Invalidf("The command is longer than %s.", thread.Size(thread.LongestCommand)).WithRemedy("Put it in a script and run that.")
	}
	call := thread.ToolCall{Kind: thread.ToolShell, Name: "shell", Title: command, Description: "Your own command"}
	return e.RunTask(threadID, store.Receipt{ID: callID, Prompt: "!" + command}, call, func(ctx context.Context, t thread.Thread, output func(string)) (int, error) {
		env, err := enter(ctx, t)
		if err != nil {
			return 0, err
		}
		return Stream(ctx, Command(command, t.Workspace, env), output)
	})
}

// Command runs a command line in the user's shell.
func Command(line, dir string, env []string) proc.Command {
	shell, flag := environ.Shell(env)
	return proc.Command{Path: shell, Args: []string{flag, line}, Dir: dir, Env: env}
}

// Stream runs a shell with no input, until it or ctx ends, and returns its exit code.
func Stream(ctx context.Context, shell proc.Command, output func(string)) (int, error) {
	// Output is a terminal, for its colours, but one at which nobody can leave a pager.
	for name, value := range map[string]string{"TERM": "xterm-256color", "PAGER": "cat", "GIT_PAGER": "cat", "GH_PAGER": "cat"} {
		shell.Env = proc.Setenv(shell.Env, name, value)
	}
	shell.Label, shell.MergeStderr = "The shell", true
	shell.SpareDescendants = true // As in a terminal, `code .` leaves the editor open.
	p, err := proc.Start(shell)
	if err != nil {
		return 0, err
	}
	defer p.Stop()
	defer context.AfterFunc(ctx, p.Stop)()
	p.CloseStdin()
	text := unicode.UTF8.NewDecoder().Reader(p)
	for buffer := make([]byte, 32<<10); err == nil; {
		var n int
		n, err = text.Read(buffer)
		output(string(buffer[:n]))
	}
	return p.ExitCode(), nil
}
