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

// Run starts a command in a thread's workspace, in the user's shell. callID makes a repeat harmless.
func Run(e *engine.Engine, envs *environ.Source, threadID, callID, command string) error {
	if command = strings.TrimSpace(command); command == "" {
		return thread.Problemf(thread.ProblemInvalid, "There is no command after `!`.")
	}
	call := thread.ToolCall{Kind: thread.ToolShell, Name: "shell", Title: command, Description: "Your own command"}
	return e.RunTask(threadID, store.Receipt{ID: callID, Prompt: "!" + command}, call, func(ctx context.Context, t thread.Thread, output func(string)) (int, error) {
		env := envs.For("", nil)
		// Output is a terminal, for its colours, but one at which nobody can leave a pager.
		for name, value := range map[string]string{"TERM": "xterm-256color", "PAGER": "cat", "GIT_PAGER": "cat", "GH_PAGER": "cat"} {
			env = proc.Setenv(env, name, value)
		}
		shell, flag := environ.Shell(env)
		p, err := proc.Start(proc.Command{
			Label: "The shell", Path: shell, Args: []string{flag, command}, Dir: t.Workspace, Env: env, MergeStderr: true,
			SpareDescendants: true, // As in a terminal, `code .` leaves the editor open.
		})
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
	})
}
