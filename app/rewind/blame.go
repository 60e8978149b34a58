package rewind

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"reins/backends/paths"
	"reins/thread"
)

// blame tells whose changes are whose, from the calls of the threads in a workspace.
type blame struct {
	*job
	own, others []thread.Item
}

func (j *job) blameSince(since int64) (*blame, error) {
	own, err := j.Store.WritingCalls(j.thread.ID, since)
	if err != nil {
		return nil, err
	}
	b := &blame{job: j, own: own}
	neighbours, err := j.Store.Neighbours(j.thread, since)
	for _, id := range neighbours {
		calls, err := j.Store.WritingCalls(id, since)
		if err != nil {
			return nil, err
		}
		if j.Store.WorksFor(id, j.thread.ID) { // A delegate's work is its caller's.
			b.own = append(b.own, calls...)
			continue
		}
		b.others = append(b.others, slices.DeleteFunc(calls, func(call thread.Item) bool {
			// A fork has copies of its origin's calls.
			return call.Call.Kind != thread.ToolEdit || slices.ContainsFunc(own, func(mine thread.Item) bool {
				return (mine.Copied || call.Copied) && mine.Seq == call.Seq && mine.At == call.At
			})
		})...)
	}
	return b, err
}

func endOf(call thread.Item) int64 { return max(call.At, call.Timing.DecidedAt) + call.Call.DurationMs }

// ownCalls returns those of the turns from one place up to another.
func (b *blame) ownCalls(first, end int) []thread.Item {
	until := int64(math.MaxInt64)
	if end < len(b.turns) {
		until = b.turns[end].Turn.StartedAt
	}
	return slices.DeleteFunc(slices.Clone(b.own), func(call thread.Item) bool { return call.At < b.turns[first].Turn.StartedAt || call.At >= until })
}

// claim is what edit calls say that they did to a file.
type claim struct {
	// lines holds each as "+" or "-" and its trimmed text.
	lines map[string]bool
	// vague means that lines may not be all; sweeping, that they lack what was overwritten.
	vague, sweeping bool
}

func (c *claim) has(sign, line string) bool {
	line = strings.TrimSpace(line)
	return c.lines[sign+line] || sign == "-" && c.sweeping
}

// claims returns by path those of calls made during a turn, and the absolute paths that lie outside its workspace.
func (b *blame) claims(turn thread.Turn, calls []thread.Item) (claims map[string]*claim, outside []string) {
	claims, workspace := map[string]*claim{}, paths.Real(cmp.Or(turn.Checkpoints.Workspace, b.thread.Workspace))
	add := func(file string, diff thread.FileDiff) {
		file = paths.Join(workspace, file)
		for _, resolved := range slices.Compact([]string{paths.Real(file), paths.Entry(file)}) {
			rest, inside := paths.Below(workspace, resolved)
			if rest = filepath.ToSlash(rest); !inside {
				outside = append(outside, resolved)
				continue
			}
			if claims[rest] == nil {
				claims[rest] = &claim{lines: map[string]bool{}}
			}
			c := claims[rest]
			c.vague = c.vague || diff.Patch == "" || diff.MovedTo != ""
			c.sweeping = c.sweeping || diff.Change != thread.FileUpdated
			for line := range strings.Lines(diff.Patch) {
				c.lines[line[:1]+strings.TrimSpace(line[1:])] = true
			}
		}
	}
	for _, item := range calls {
		if item.Call.Kind != thread.ToolEdit || item.Call.Outcome == thread.OutcomeFailed {
			continue
		}
		for _, diff := range item.Call.Diffs {
			if add(diff.Path, diff); diff.MovedTo != "" {
				add(diff.MovedTo, diff)
			}
		}
		if len(item.Call.Diffs) == 0 {
			for _, file := range item.Call.Paths {
				add(file, thread.FileDiff{})
			}
		}
	}
	return claims, outside
}

// explain takes other threads' work out of a turn's edits, and marks those that its own edit calls do not account for.
func (b *blame) explain(place int, edits map[string]*edit) error {
	turn := b.turns[place].Turn
	own, _ := b.claims(turn, b.ownCalls(place, place+1))
	others, _ := b.claims(turn, slices.DeleteFunc(slices.Clone(b.others), func(call thread.Item) bool {
		return endOf(call) < turn.StartedAt || call.At > turn.EndedAt
	}))
	var claimed []version
	for path, e := range edits {
		if own[path] != nil || others[path] != nil {
			claimed = append(claimed, e.old, e.new)
		}
	}
	if err := b.objects.load(claimed...); err != nil {
		return err
	}
	for path, e := range edits {
		if e.unsaved {
			continue
		}
		if others[path] != nil {
			if err := b.split(e, others[path], own[path] != nil); err != nil {
				return err
			}
		}
		mine := own[path]
		if e.unexplained = mine == nil; mine == nil || mine.vague {
			continue
		}
		texts, err := b.objects.texts(e.old, e.new)
		if err != nil {
			return err
		}
		if texts != nil && !e.tangled {
			_, unclaimed := mine.tally(texts[0], texts[1])
			e.unexplained = unclaimed > 0
		}
	}
	return nil
}

// tally counts the lines that only one of two texts has, by whether they are claimed. Those without a word in them do not count.
func (c *claim) tally(before, after string) (claimed, unclaimed int) {
	balance := map[string]int{}
	for line := range strings.Lines(before) {
		balance[strings.TrimSpace(line)]--
	}
	for line := range strings.Lines(after) {
		balance[strings.TrimSpace(line)]++
	}
	for line, n := range balance {
		switch {
		case n == 0 || !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		case n > 0 && c.has("+", line) || n < 0 && c.has("-", line):
			claimed++
		default:
			unclaimed++
		}
	}
	return claimed, unclaimed
}

// split moves into an edit's old side the runs of lines that another thread changed, so that reversing it keeps them.
func (b *blame) split(e *edit, theirs *claim, alsoOurs bool) error {
	texts, err := b.objects.texts(e.old, e.new)
	if texts == nil || theirs.vague || e.old.Mode != e.new.Mode {
		if e.tangled, e.shared = alsoOurs, !alsoOurs; e.shared {
			e.old = e.new
		}
		return err
	}
	var kept []udiff.Edit
	for _, run := range udiff.Lines(texts[0], texts[1]) {
		claimed, unclaimed := theirs.tally(texts[0][run.Start:run.End], run.New)
		if unclaimed == 0 && (claimed > 0 || !alsoOurs) {
			kept = append(kept, run)
		}
		e.tangled = e.tangled || claimed > 0 && unclaimed > 0
	}
	old, err := udiff.Apply(texts[0], kept)
	if e.shared = len(kept) > 0; e.shared {
		e.old = b.objects.make(e.old.Mode, []byte(old))
	}
	return err
}

var committing = thread.Pattern(`\bgit\s+(-[cC]\s+\S+\s+)*(commit|merge|rebase|cherry-pick|revert|am|push)(\s|$)`)

// noteBeyond says what turns did that is not in the workspace's files.
func (b *blame) noteBeyond(s span) {
	var outside []string
	for place := s.first; place < s.end; place++ {
		claims, beyond := b.claims(b.turns[place].Turn, b.ownCalls(place, place+1))
		outside = append(outside, beyond...)
		for path := range claims {
			if checkPath(path) != nil {
				outside = append(outside, path)
			}
		}
	}
	if slices.Sort(outside); len(outside) > 0 {
		b.note("Edits outside the workspace are not undone: %s.", thread.Paths(slices.Compact(outside), 5))
	}
	committed := slices.ContainsFunc(b.ownCalls(s.first, s.end), func(item thread.Item) bool {
		return item.Call.Kind == thread.ToolShell && committing().MatchString(item.Call.Title)
	})
	if !committed && paths.Repository(b.thread.Workspace) != "" {
		if g, err := b.Git(b.thread.Project, b.thread.Workspace); err == nil {
			// A commit's time is in whole seconds. With no commits at all, this fails.
			since := strconv.FormatInt(b.turns[s.first].Turn.StartedAt/1000+1, 10)
			newest, _ := g.Line(b.ctx, "rev-list", "-1", "--max-age="+since, "HEAD", "--")
			committed = newest != ""
		}
	}
	if committed {
		b.note("Commits have been made since. They are not undone: only the files change.")
	}
}
