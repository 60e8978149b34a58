package memory

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/diffs"
	"reins/backends/native/shelf"
	"reins/backends/native/tools"
	"reins/backends/redact"
	"reins/backends/usertext"
	"reins/thread"
)

// ToolName is that of the one tool.
const ToolName = "memory"

const description = "Keep lasting facts and preferences for later threads. " +
	"text is appended to the named file, or replaces old_text; with neither, it is read. user: for all projects."

type arguments struct {
	Name    string `json:"name"`
	Text    string `json:"text,omitempty"`
	OldText string `json:"old_text,omitempty"`
	User    bool   `json:"user,omitempty"`
}

// Tool reads and writes the memory of a project and of the user, for an agent on that model and profile.
func (s *Store) Tool(project, model, profile string) tools.Tool {
	return tools.New(ToolName, description, func(ctx context.Context, call *tools.Call, args arguments) (tools.Result, error) {
		owner := project
		if args.Name = strings.TrimSuffix(args.Name, ".md"); args.User {
			owner = User
		}
		call.Record.Title = scopeOf(owner) + " memory/" + args.Name
		if args.Text == "" && args.OldText == "" {
			return read(ctx, call, s.Of(owner), args.Name)
		}
		call.Judge = func(t thread.Thread, _ json.RawMessage) backends.Act { return judge(owner, t.Settings.Mode) }
		if err := write(ctx, call, s.Of(owner), args); err != nil {
			return tools.Result{}, err
		}
		s.Written(owner, model, profile)
		return tools.Result{Text: "Saved."}, nil
	})
}

// judge treats a project's memory like its files. The user's reaches every project, so no mode, rule or reviewer lets a page plant text there.
func judge(owner string, mode thread.Mode) backends.Act {
	switch {
	case mode == thread.ModePlan:
		return backends.Act{Ruling: thread.RulingDeny, Reason: "Plan mode changes nothing, memory included."}
	case owner == User:
		return backends.Act{Ruling: thread.RulingAsk, Reason: "The agent will read this in every project."}
	case mode == thread.ModeAsk:
		return backends.Act{Reason: "The agent will read this in every thread of this project."}
	}
	return backends.Act{Ruling: thread.RulingAllow, Reason: "It changes only this project's memory."}
}

func read(ctx context.Context, call *tools.Call, files shelf.Shelf, name string) (tools.Result, error) {
	call.Judge = func(thread.Thread, json.RawMessage) backends.Act {
		return backends.Act{Ruling: thread.RulingAllow, Reason: "It only reads."}
	}
	if _, err := call.Permit(ctx); err != nil {
		return tools.Result{}, err
	}
	if file := files.Read(name); file.Revision != "" {
		return tools.Result{Text: file.Text, Repeatable: true}, file.Problem
	}
	all, err := files.List()
	var names []string
	for _, file := range all {
		names = append(names, file.Name)
	}
	return tools.Result{Text: fmt.Sprintf("There is no file %q. This memory has: %q", name, names), Failed: name != ""}, err
}

// write makes the edit anew on whatever the file holds once it is allowed, so that it undoes nobody else's.
func write(ctx context.Context, call *tools.Call, files shelf.Shelf, args arguments) error {
	_, err := draft(call, files, args)
	if err == nil {
		_, err = call.Permit(ctx)
	}
	for err == nil {
		var change shelf.Change
		if change, err = draft(call, files, args); err != nil {
			break
		} else if err = files.Apply(change); !thread.IsProblem(err, thread.ProblemConflict) {
			break
		}
		err = ctx.Err()
	}
	return err
}

// draft works out the change, and puts its diff in the call's record.
func draft(call *tools.Call, files shelf.Shelf, args arguments) (change shelf.Change, err error) {
	file := files.Read(args.Name)
	if file.Problem != nil {
		return change, file.Problem
	}
	if file.Revision == "" {
		if all, _ := files.List(); len(all) >= MostFiles { // A folder that cannot be read fails the write.
			return change, fmt.Errorf("this memory has %d files, which is the most; add to one of them", len(all))
		}
	}
	text, err := edited(file.Text, args, call.Redactor)
	if err != nil {
		return change, err
	}
	if change = (shelf.Change{Name: file.Name, Revision: file.Revision}); strings.TrimSpace(text) != "" {
		change.Text = &text
	} else if file.Revision == "" {
		return change, errors.New("the text is empty")
	}
	call.Record.Diffs = []thread.FileDiff{Diff(call.Record.Title+".md", file.Content(), change.Text)}
	return change, files.Check(change)
}

func edited(before string, args arguments, redactor *redact.Redactor) (after string, err error) {
	text := usertext.Plain(args.Text)
	if args.OldText == "" {
		if after = before; after != "" && !strings.HasSuffix(after, "\n") {
			after += "\n"
		}
		return withoutNewSecrets(before, after+strings.TrimRight(text, "\n")+"\n", redactor), nil
	}
	old, err := redactor.Restore(usertext.Plain(args.OldText), before)
	if err != nil {
		return "", err
	} else if count := strings.Count(before, old); count != 1 {
		return "", fmt.Errorf("old_text occurs %d times in this file, not once; read it again", count)
	}
	if text == "" && !strings.HasSuffix(old, "\n") && strings.Contains("\n"+before, "\n"+old+"\n") {
		old += "\n"
	}
	return withoutNewSecrets(before, strings.Replace(before, old, text, 1), redactor), nil
}

// withoutNewSecrets scans the whole text, since a secret may be known by what is around it. The lines that were there before stay as they are.
func withoutNewSecrets(before, after string, redactor *redact.Redactor) string {
	old, lines := strings.Split(before, "\n"), strings.Split(after, "\n")
	for i, line := range strings.Split(redactor.Redact(after), "\n") {
		if !slices.Contains(old, lines[i]) {
			lines[i] = redact.Erase(line)
		}
	}
	return strings.Join(lines, "\n")
}

// Diff compares two states of a file, in which nil is none.
func Diff(title string, before, after *string) thread.FileDiff {
	switch {
	case before == nil:
		return diffs.Between(title, thread.FileAdded, "", *after)
	case after == nil:
		return diffs.Between(title, thread.FileDeleted, *before, "")
	}
	return diffs.Between(title, thread.FileUpdated, *before, *after)
}
