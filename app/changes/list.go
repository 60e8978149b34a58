// Package changes compares two states of a workspace: checkpoints, commits, or the files on disk. It only reads.
package changes

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"reins/app/api"
	"reins/app/git"
)

const (
	mostFiles = 20_000
	// largest is the most bytes of one side that are compared or shown.
	largest = 8 << 20

	modeFile      = "100644"
	modeLink      = "120000"
	modeSubmodule = "160000"
)

// compare lists what a diff command finds, with renames and counts of lines.
func compare(ctx context.Context, g git.Git, command string, args ...string) ([]api.ChangedFile, error) {
	options := []string{command, "-z", "--raw", "--numstat", "--no-abbrev", "--find-renames", "--histogram", "--no-ext-diff", "--no-textconv"}
	output, err := g.Read(ctx, slices.Concat(options, args, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	return parseListing(git.Split(output)), nil
}

// parseListing reads the raw records, and then the counts that follow them.
func parseListing(rest []string) (files []api.ChangedFile) {
	next := func() (field string) {
		if len(rest) > 0 {
			field, rest = rest[0], rest[1:]
		}
		return field
	}
	places := map[string]int{}
	for len(rest) > 0 {
		record := next()
		if raw := strings.Fields(record); strings.HasPrefix(record, ":") && len(raw) == 5 {
			file := api.ChangedFile{Path: next(), Old: sideOf(raw[0][1:], raw[2]), New: sideOf(raw[1], raw[3])}
			if raw[4][0] == 'R' {
				file.OldPath, file.Path = file.Path, next()
			}
			if file.Old.Mode == modeSubmodule || file.New.Mode == modeSubmodule {
				file.Skipped = "It is a repository of its own."
			}
			places[file.Path] = len(files)
			files = append(files, file)
			continue
		}
		added, counts, _ := strings.Cut(record, "\t")
		removed, path, _ := strings.Cut(counts, "\t")
		if path == "" {
			next()
			path = next()
		}
		if i, listed := places[path]; listed {
			files[i].Binary = added == "-"
			files[i].Added, _ = strconv.Atoi(added)
			files[i].Removed, _ = strconv.Atoi(removed)
		}
	}
	return files
}

func sideOf(mode, blob string) api.FileSide {
	if strings.Trim(mode, "0") == "" {
		return api.FileSide{}
	}
	return api.FileSide{Mode: mode, Blob: blob}
}

// arrange puts files in the order of a tree, folders first, and cuts a very long list.
func arrange(changes api.Changes) api.Changes {
	slices.SortFunc(changes.Files, func(a, b api.ChangedFile) int { return comparePaths(a.Path, b.Path) })
	if extra := len(changes.Files) - mostFiles; extra > 0 {
		changes.Files, changes.More = changes.Files[:mostFiles], changes.More+extra
	}
	return changes
}

func comparePaths(a, b string) int {
	for {
		nameA, restA, folderA := strings.Cut(a, "/")
		nameB, restB, folderB := strings.Cut(b, "/")
		switch {
		case folderA && !folderB:
			return -1
		case folderB && !folderA:
			return 1
		case !folderA || nameA != nameB:
			return strings.Compare(nameA, nameB)
		}
		a, b = restA, restB
	}
}
