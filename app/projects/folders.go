package projects

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/config"
	"reins/thread"
)

const mostFolders = 500

// ListFolders lists the folders in a folder. For a path that is none, it lists those beside it
// whose names start alike. Hidden ones show only when asked for by their dot.
func ListFolders(typed string) (api.Folders, error) {
	dir, err := config.ExpandPath(cmp.Or(strings.TrimSpace(typed), "~"))
	if err != nil {
		return api.Folders{}, err
	}
	prefix := ""
	if strings.HasSuffix(filepath.ToSlash(typed), "/.") {
		prefix = "."
	} else if !Exists(dir) {
		dir, prefix = filepath.Dir(dir), strings.ToLower(filepath.Base(dir))
	}
	entries, err := os.ReadDir(dir)
	if os.IsNotExist(err) {
		return api.Folders{}, thread.Problemf(thread.ProblemNotFound, "There is no folder `%s`.", dir)
	} else if err != nil {
		return api.Folders{}, thread.Invalidf("The folder cannot be listed: %v.", err)
	}
	listing := api.Folders{Dir: dir}
	if parent := filepath.Dir(dir); parent != dir {
		listing.Parent = parent
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		shown := strings.HasPrefix(strings.ToLower(name), prefix) && (prefix != "" || name[0] != '.')
		if shown && !entry.Type().IsRegular() && Exists(path) && len(listing.Folders) < mostFolders {
			_, noGit := os.Lstat(filepath.Join(path, ".git"))
			listing.Folders = append(listing.Folders, api.Folder{Name: name, Path: path, Git: noGit == nil})
		}
	}
	slices.SortFunc(listing.Folders, func(a, b api.Folder) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return listing, nil
}
