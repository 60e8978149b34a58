// Package workspace reads the folders that threads work in.
package workspace

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sahilm/fuzzy"

	"reins/app/git"
)

const (
	mostFiles   = 500_000
	mostMatches = 30
	// listingLasts covers the typing of one mention.
	listingLasts = 10 * time.Second
)

// Files finds files by name. The zero value is ready, and it is safe for concurrent use.
type Files struct {
	mu      sync.Mutex
	listing *listing
}

type listing struct {
	dir string
	// paths are relative, with "/", shortest first; lower holds the same in lower case.
	paths, lower []string
}

// Match returns the paths under dir that best match a query: first by file name, then by path, then fuzzily.
func (f *Files) Match(ctx context.Context, dir string, env []string, query string) []string {
	listing, query := f.list(ctx, dir, env), strings.ToLower(query)
	var ranks [3][]string
	for i, lower := range listing.lower {
		if !strings.Contains(lower, query) {
			continue
		}
		rank := 2
		if name := path.Base(lower); strings.HasPrefix(name, query) {
			rank = 0
		} else if strings.Contains(name, query) {
			rank = 1
		}
		if len(ranks[rank]) < mostMatches {
			ranks[rank] = append(ranks[rank], listing.paths[i])
		}
	}
	matches := append([]string{}, slices.Concat(ranks[:]...)...)
	if len(matches) == 0 {
		matches = listing.fuzzily(query)
	}
	return matches[:min(len(matches), mostMatches)]
}

// fuzzily scores only the shortest paths that hold the query's letters in order, as scoring is slow.
func (l *listing) fuzzily(query string) []string {
	var candidates []string
	for i, lower := range l.lower {
		if len(candidates) < 2000 && holdsInOrder(lower, query) {
			candidates = append(candidates, l.paths[i])
		}
	}
	matches := []string{}
	for _, match := range fuzzy.Find(query, candidates) {
		matches = append(matches, match.Str)
	}
	return matches
}

func holdsInOrder(text, letters string) bool {
	for _, letter := range letters {
		i := strings.IndexRune(text, letter)
		if i < 0 {
			return false
		}
		text = text[i+1:]
	}
	return true
}

func (f *Files) list(ctx context.Context, dir string, env []string) *listing {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listing != nil && f.listing.dir == dir {
		return f.listing
	}
	made := &listing{dir: dir}
	if tracked, err := (git.Git{Dir: dir, Env: env}).Entries(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate"); err == nil && len(tracked) > 0 {
		made.paths = tracked
	} else {
		made.paths = walk(dir)
	}
	slices.SortFunc(made.paths, func(a, b string) int {
		if len(a) != len(b) {
			return cmp.Compare(len(a), len(b))
		}
		return strings.Compare(a, b)
	})
	for _, path := range made.paths {
		made.lower = append(made.lower, strings.ToLower(path))
	}
	f.listing = made
	time.AfterFunc(listingLasts, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.listing == made {
			f.listing = nil
		}
	})
	return made
}

// walk lists a folder that is no repository, without hidden folders and installed packages.
func walk(dir string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".": // What cannot be read is left out.
		case len(paths) == mostFiles:
			return fs.SkipAll
		case !entry.IsDir():
			paths = append(paths, path)
		case entry.Name()[0] == '.' || entry.Name() == "node_modules":
			return fs.SkipDir
		}
		return nil
	})
	return paths
}
