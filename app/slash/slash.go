// Package slash lists a harness's slash commands and supplies those that every agent should have.
package slash

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"reins/app/engine"
	"reins/backends"
	"reins/thread"
)

const reviewPrompt = `Review %s for bugs, security problems and missing tests. Read the code around each change before you judge it.
List what you find, most serious first, each with its file, its line and why it matters. If nothing is wrong, say so. Change no file.`

var supplied = []backends.Command{
	{Name: "clear", Description: "Empty the agent's context; the thread keeps its history"},
	{Name: "compact", Description: "Summarize the context to make room", Hint: "[what to keep]"},
	{Name: "goal", Description: "Keep the agent working until a check or a judge says that it is done", Hint: `[--check "command"] what to reach`},
	{Name: "review", Description: "Review the uncommitted changes, or what you name", Hint: "[what to review]"},
}

// listingLasts is how long a harness's answer is reused, since asking starts a process.
const listingLasts = time.Minute

// Commands is safe for concurrent use.
type Commands struct {
	// Probe asks a harness what it offers in a folder.
	Probe func(ctx context.Context, backend backends.Backend, dir string, trusted bool) (backends.Info, error)

	// listings holds a func() []backends.Command for each place.
	listings sync.Map
}

type place struct {
	backend backends.Backend
	dir     string
	trusted bool
}

// List returns the commands of a harness in a folder, with ours. A harness that cannot be asked has only ours.
func (c *Commands) List(ctx context.Context, backend backends.Backend, dir string, trusted bool) []backends.Command {
	own := c.harnessCommands(ctx, place{backend, dir, trusted})
	commands := slices.Clone(supplied)
	for _, command := range own {
		if i := slices.IndexFunc(supplied, named(command.Name)); i < 0 {
			commands = append(commands, command)
		} else if command.Name == "review" {
			commands[i] = command
		}
	}
	return commands
}

func (c *Commands) harnessCommands(ctx context.Context, at place) []backends.Command {
	listing, _ := c.listings.LoadOrStore(at, sync.OnceValue(func() []backends.Command {
		info, _ := c.Probe(ctx, at.backend, at.dir, at.trusted) // Sending reports what is wrong with the harness.
		time.AfterFunc(listingLasts, func() { c.listings.Delete(at) })
		return info.Commands
	}))
	return listing.(func() []backends.Command)()
}

func named(name string) func(backends.Command) bool {
	return func(command backends.Command) bool { return command.Name == name }
}

// Supply is a before-turn hook that carries out our commands. Any other goes to the harness as typed.
func (c *Commands) Supply(ctx context.Context, departure *engine.Departure) error {
	text := strings.TrimSpace(departure.Input.Text)
	name, arguments := text, ""
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		name, arguments = text[:i], strings.TrimSpace(text[i:])
	}
	switch name {
	case "/clear":
		departure.Action = engine.ActionClear
	case "/compact":
		departure.Action, departure.Input.Text = engine.ActionCompact, arguments
	case "/model", "/effort": // A harness that obeyed would run on other settings than the thread shows.
		return thread.Invalidf("`%s` is not a command in Reins.", name).
			WithRemedy("Choose the %s below the message box, or with `reins run --%[1]s`.", name[1:])
	case "/goal": // The server carries out the user's own. A harness's would run on out of Reins' sight.
		return thread.Invalidf("A goal can only be set by a new message of the user's.").WithRemedy("Send `/goal` from the message box or with `reins run`.")
	case "/review":
		at := place{departure.Backend, departure.Options.Dir, departure.Options.Trusted}
		if !slices.ContainsFunc(c.harnessCommands(context.WithoutCancel(ctx), at), named("review")) {
			departure.Input.Text = fmt.Sprintf(reviewPrompt, cmp.Or(arguments, "the uncommitted changes in this workspace (staged, unstaged and untracked)"))
		}
	}
	return nil
}
