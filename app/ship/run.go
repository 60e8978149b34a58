package ship

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"reins/app/api"
	"reins/app/git"
	"reins/backends/proc"
	"reins/thread"
)

const keptOutput = 16 << 10

// run commits or pushes. With no terminal and no input, whatever would prompt fails; when ctx ends, so do hooks and helpers.
func run(ctx context.Context, g git.Git, hooks api.HookChoice, args ...string) error {
	program, err := proc.LookPath("git", g.Env)
	if err != nil {
		return err
	}
	trace, err := os.CreateTemp("", "reins-trace-")
	if err != nil {
		return err
	}
	defer os.Remove(trace.Name())
	defer trace.Close()
	env, verb := g.Env, args[0]
	for key, value := range map[string]string{"GIT_TERMINAL_PROMPT": "0", "LANGUAGE": "en", "GIT_TRACE2_EVENT": trace.Name()} {
		env = proc.Setenv(env, key, value)
	}
	if hooks.Skip {
		args = append([]string{"-c", "core.hooksPath=" + os.DevNull}, args...)
	}
	// A signing agent or credential cache that git starts must live on.
	child, err := proc.Start(proc.Command{Label: "Git", Path: program, Args: args, Dir: g.Dir, Env: env, Batch: true, SpareDescendants: true})
	if err != nil {
		return err
	}
	defer child.Stop()
	defer context.AfterFunc(ctx, child.Stop)()
	output := proc.Tail{Max: keptOutput}
	_, _ = io.Copy(&output, child) // Neither side fails.
	if child.ExitCode() == 0 {
		return nil
	}
	text := passwordInURL().ReplaceAllString(strings.ToValidUTF8(ansi.Strip(output.String()), ""), "://")
	if ctx.Err() != nil {
		return quoting(text, ended(ctx, verb))
	}
	if hook := failedHook(trace); hook != "" {
		return quoting(text, thread.Problemf(thread.ProblemConflict, "The `%s` hook refused the %s.", hook, verb).WithRemedy("Mend what it reports, then try again."))
	}
	for _, cause := range causes {
		if regexp.MustCompile(cause.sign).MatchString(text) {
			return quoting(text, &thread.Problem{Code: cause.code, Message: cause.message, Remedy: cause.remedy})
		}
	}
	return quoting(text, thread.Problemf(thread.ProblemConflict, "`git %s` failed.", verb))
}

var passwordInURL = thread.Pattern(`://[^/\s@]+@`)

func ended(ctx context.Context, what string) *thread.Problem {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return thread.Problemf(thread.ProblemHung, "The %s took too long, and was stopped.", what).WithRemedy("Try it in a terminal, to see what it waits for.")
	}
	return thread.Problemf(thread.ProblemHung, "The %s was cancelled.", what)
}

// failedHook reads git's trace, since git prints nothing of its own when a hook fails.
func failedHook(trace io.Reader) string {
	hooks := map[int]string{}
	for decoder := json.NewDecoder(trace); ; {
		var event struct {
			Event, SID string
			Child      int    `json:"child_id"`
			Hook       string `json:"hook_name"`
			Code       int
		}
		switch {
		case decoder.Decode(&event) != nil:
			return ""
		case strings.Contains(event.SID, "/"): // A git that ours started.
		case event.Event == "child_start":
			hooks[event.Child] = event.Hook
		case event.Event == "child_exit" && event.Code != 0 && hooks[event.Child] != "":
			return hooks[event.Child]
		}
	}
}

var causes = []struct {
	sign            string
	code            thread.ProblemCode
	message, remedy string
}{
	{
		`\[rejected\]`, thread.ProblemConflict,
		"The remote branch has commits that this one lacks.", "Take them in with `git pull --rebase`, then push again. Reins never forces a push.",
	},
	{
		`\[remote rejected\]`, thread.ProblemConflict,
		"The remote refused the push.", "If the branch is protected, push another and open a pull request.",
	},
	{
		`terminal prompts disabled|could not read (Username|Password)|Authentication failed|Permission denied \(|Host key verification failed|error: 40[13]|Permission to .* denied`,
		thread.ProblemSignedOut, "The remote wants a sign-in, or did not accept yours.",
		"Reins cannot answer a prompt. Push once in a terminal, load your key with `ssh-add`, or set up a credential helper (`gh auth setup-git`).",
	},
	{
		`Could not resolve host|Failed to connect|Connection (refused|timed out)|does not appear to be a git repository|[Rr]epository .*not found`,
		thread.ProblemMissing, "The remote could not be reached.", "Check your network, and the address that `git remote -v` shows.",
	},
	{
		`failed to sign|failed to write commit object|signingkey`, thread.ProblemSignedOut,
		"The commit could not be signed.", "Unlock your key in its agent, as Reins cannot ask for a passphrase, and check `user.signingKey`.",
	},
	{
		`nothing (added )?to commit|no changes added to commit`, thread.ProblemInvalid,
		"The chosen files are the same as in the last commit.", "Choose others.",
	},
}
