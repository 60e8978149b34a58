package guidance

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/paths"
	"reins/thread"
)

func environment(place backends.Place, repository string, now time.Time) tools.Note {
	shell := "bash"
	if runtime.GOOS == "windows" {
		shell = "PowerShell"
	}
	git := "not a repository"
	if repository != "" {
		git = "repository" + branchOf(repository)
	}
	return tools.Note{Label: "Environment", Text: fmt.Sprintf(
		"<environment>\n<cwd>%s</cwd>\n<os>%s/%s</os>\n<shell>%s</shell>\n<date>%s</date>\n<git>%s</git>\n</environment>",
		place.Dir, runtime.GOOS, runtime.GOARCH, shell, now.Format("Monday 2006-01-02"), git)}
}

// branchOf says nothing where HEAD does not tell, as in a repository that keeps its references in a table.
func branchOf(repository string) string {
	folder := filepath.Join(repository, ".git")
	if elsewhere, found := strings.CutPrefix(paths.FirstLine(folder), "gitdir: "); found {
		folder = paths.Join(repository, elsewhere)
	}
	head := paths.FirstLine(paths.Join(folder, "HEAD"))
	switch branch, found := strings.CutPrefix(head, "ref: refs/heads/"); {
	case found && branch != ".invalid":
		return ", on branch " + thread.Head(branch, 80)
	case !found && head != "":
		return ", detached HEAD"
	}
	return ""
}
