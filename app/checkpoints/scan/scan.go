// Package scan saves the files of a folder as they are on the disk. It reads only those that changed since it last looked.
package scan

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"reins/app/checkpoints/pack"
	"reins/thread"
)

// Limits bound one checkpoint.
type Limits struct {
	// File is the size above which a file is skipped.
	File int64
	// Beyond Entries files and folders, or Total bytes, nothing is saved.
	Entries, Total int64
}

// clockTick is the coarsest that file times get. A file that was read so soon after a change may change again unseen.
const clockTick = 2 * time.Second

// Result is a folder as it was found.
type Result struct {
	Root Node
	// At is when the scan began, in Unix nanoseconds.
	At int64
	// Read counts the files that were read.
	Read int
}

// Scanner scans one folder, for one caller at a time.
type Scanner struct {
	// Dir and Closed, which is never saved, are absolute and have no links in them.
	Dir, Closed string
	Limits      Limits
	// Env is the environment in which git finds the user's configuration.
	Env func() []string

	// answers holds what git said of each repository.
	answers sync.Map
}

// Scan adds to w what changed since last, which may be zero. The paths in also, which is sorted, are saved even if ignored.
func (s *Scanner) Scan(ctx context.Context, w *pack.Writer, last Result, also []string) (Result, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	result := Result{Root: Node{Name: "/"}, At: time.Now().UnixNano()}
	v := &walk{
		Scanner: s, ctx: ctx, fail: fail, also: also, settled: last.At - int64(clockTick),
		root: slashed(s.Dir), closed: slashed(s.Closed), spare: make(chan struct{}, workers()-1),
	}
	if err := v.folder(&result.Root, &last.Root, v.outermost()); err != nil {
		return result, thread.Problemf(thread.ProblemNotFound, "The folder `%s` cannot be read (%v).", s.Dir, err)
	}
	v.others.Wait()
	v.readAll(w)
	result.Read = len(v.unread)
	return result, context.Cause(ctx)
}

func workers() int { return min(runtime.GOMAXPROCS(0), 8) }

// slashed is a folder in the form that ignore rules take.
func slashed(dir string) string { return strings.TrimSuffix(filepath.ToSlash(dir), "/") + "/" }

// walk is one scan. Its absolute paths have slashes, and those of folders end in one.
type walk struct {
	*Scanner
	ctx          context.Context
	fail         context.CancelCauseFunc
	root, closed string
	also         []string
	// settled is the time before which a file must have changed for the last scan to have seen all of that change.
	settled int64

	spare          chan struct{}
	others         sync.WaitGroup
	entries, total atomic.Int64

	mu     sync.Mutex
	unread []unread
}

type unread struct {
	dir  string
	node *Node
}

func (v *walk) folder(node, old *Node, at place) (err error) {
	if node.Children, err = list(at.dir); err != nil {
		node.Children = nil
		return err
	}
	slices.SortFunc(node.Children, func(a, b Node) int { return strings.Compare(a.Name, b.Name) })
	at = v.enter(at, node)
	node.Rules, node.Children = at.rulesSum, slices.DeleteFunc(node.Children, isVersionControl)
	if v.entries.Add(int64(len(node.Children))) > v.Limits.Entries {
		v.fail(tooMuch("%d files", v.Limits.Entries))
	}
	var size int64
	var toRead []unread
	for i := 0; i < len(node.Children) && v.ctx.Err() == nil; i++ {
		child := &node.Children[i]
		before := old.child(child.Name)
		if before != nil && old.Rules == node.Rules {
			child.Matched = before.Matched
		} else {
			child.Matched = at.rules.Ignores(at.dir+strings.TrimSuffix(child.Name, "/"), child.IsFolder())
		}
		ignored := at.ignored || child.Matched
		switch {
		case child.IsFolder() && at.dir+child.Name == v.closed:
			child.Skip = DataFolder
		case ignored && !v.wanted(at, child.Name):
			child.Skip = Ignored
		case child.IsFolder():
			v.descend(child, before, at.below(child.Name, ignored))
		case child.Stat.Mode == 0:
			child.Skip = Special
		case child.Stat.Size > v.Limits.File:
			child.Skip = TooLarge
		case before != nil && before.Stat == child.Stat && before.ID != pack.ID{} && child.Stat.Changed < v.settled:
			child.ID, size = before.ID, size+child.Stat.Size
		default:
			toRead, size = append(toRead, unread{at.dir, child}), size+child.Stat.Size
		}
	}
	if v.total.Add(size) > v.Limits.Total {
		v.fail(tooMuch("%d MB", v.Limits.Total>>20))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.unread = append(v.unread, toRead...)
	return nil
}

// wanted reports whether an ignored entry is, or holds, a file that is saved all the same.
func (v *walk) wanted(at place, name string) bool {
	path := at.dir + name
	return holds(v.also, path[len(v.root):]) || at.repository.tracks(path) || at.repository.tracks(strings.TrimSuffix(path, "/"))
}

func (v *walk) descend(node, old *Node, at place) {
	visit := func() {
		if err := v.folder(node, old, at); err != nil && !errors.Is(err, fs.ErrNotExist) {
			node.Skip = Unreadable
		}
	}
	select {
	case v.spare <- struct{}{}:
		v.others.Go(func() { visit(); <-v.spare })
	default:
		visit()
	}
}

func isVersionControl(n Node) bool {
	name := strings.TrimSuffix(n.Name, "/")
	return strings.EqualFold(name, ".git") || n.IsFolder() && (name == ".hg" || name == ".jj" || name == ".svn")
}

func tooMuch(format string, limit int64) error {
	return thread.Invalidf("The folder holds more than "+format+", not counting what is ignored.", limit).
		WithRemedy("Work in a smaller folder, or list the rest in `.gitignore`.")
}
