package files

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"reins/backends/native/tools"
	"reins/thread"
)

// searchRoom is what the hits of a search may take. More of them are seldom worth their tokens.
const searchRoom = tools.Longest / 2

// listing is the first lines that fit, and a count of the others.
type listing struct {
	strings.Builder
	left int
}

func (l *listing) full() bool { return l.Len() >= searchRoom }

func (l *listing) add(line string) {
	if l.full() {
		l.left++
	} else {
		l.WriteString(line + "\n")
	}
}

// or returns the lines with a note on those left out, or else the word for none.
func (l *listing) or(none, advice string) string {
	if l.left > 0 {
		return fmt.Sprintf("%s[%d more are left out. %s]\n", l.String(), l.left, advice)
	}
	return cmp.Or(l.String(), none+"\n")
}

type listArgs struct {
	Path string `json:"path,omitempty"`
}

func list(ctx context.Context, call *tools.Call, args listArgs) (tools.Result, error) {
	t := locate(call, args.Path)
	describe(call, thread.ToolRead, t.path, t)
	if err := permit(ctx, call, t); err != nil {
		return tools.Result{}, err
	}
	var found listing
	w := &walker{workspace: call.Workspace, top: t}
	w.visit = func(e entry) bool {
		name := e.name("")
		if e.Type()&fs.ModeSymlink != 0 {
			name += " (link)"
		}
		found.add(name)
		return false
	}
	if err := w.run(ctx); err != nil {
		return tools.Result{}, err
	}
	return tools.Result{Text: found.or("No entries.", "Use glob.") + note("Ignored by git", w.ignored), Repeatable: true}, nil
}

type globArgs struct {
	Pattern string `json:"pattern" jsonschema_description:"Such as src/**/*.{ts,tsx}. With no slash, at any depth"`
	Path    string `json:"path,omitempty"`
	Ignored bool   `json:"ignored,omitempty" jsonschema_description:"Include what git ignores"`
}

func glob(ctx context.Context, call *tools.Call, args globArgs) (tools.Result, error) {
	// The fixed start of a pattern is the folder that is searched, and so what is judged.
	base, pattern := doublestar.SplitPattern(strings.TrimSuffix(filepath.ToSlash(args.Pattern), "/"))
	if !filepath.IsAbs(base) && !tools.FromHome(base) {
		base = filepath.Join(args.Path, base)
	}
	t := locate(call, base)
	describe(call, thread.ToolSearch, args.Pattern, t)
	if err := checkGlob(pattern); err != nil {
		return tools.Result{}, err
	}
	if err := permit(ctx, call, t); err != nil {
		return tools.Result{}, err
	}
	folders := strings.HasSuffix(args.Pattern, "/")
	if !strings.Contains(strings.TrimSuffix(filepath.ToSlash(args.Pattern), "/"), "/") {
		pattern = "**/" + pattern
	}
	var found listing
	w := &walker{workspace: call.Workspace, top: t, all: args.Ignored}
	w.visit = func(e entry) bool {
		if (e.IsDir() || !folders) && doublestar.MatchUnvalidated(pattern, e.below) {
			found.add(w.name(e))
		}
		return strings.Contains(pattern, "**") || strings.Count(e.below, "/") < strings.Count(pattern, "/")
	}
	if err := w.run(ctx); err != nil {
		return tools.Result{}, err
	}
	return tools.Result{Text: found.or("No matches.", "Narrow the pattern or the path.") + w.notes(found.Len() > 0), Repeatable: true}, nil
}

func checkGlob(pattern string) error {
	// Each pair of braces can double the time of a match.
	if !doublestar.ValidatePattern(pattern) || strings.Count(pattern, "{") > 8 {
		return fmt.Errorf("%q is not a valid glob. Use *, **, ?, [abc] and a few {a,b}, and put \\ before a literal bracket", pattern)
	}
	return nil
}

// selects reports whether grep's glob lets a file in, by its name or by either of its paths.
func selects(glob, below, fromWorkspace string) bool {
	glob, negated := strings.CutPrefix(glob, "!")
	glob = strings.TrimPrefix(glob, "./")
	if !strings.Contains(glob, "/") {
		return glob == "" || doublestar.MatchUnvalidated(glob, path.Base(below)) != negated
	}
	return (doublestar.MatchUnvalidated(glob, below) || doublestar.MatchUnvalidated(glob, fromWorkspace)) != negated
}
