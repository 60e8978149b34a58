// Package memory is what the built-in agent keeps from one thread to the next: Markdown files for the user, and for each project.
package memory

import (
	"errors"
	"os"
	"path/filepath"

	"reins/backends/native/shelf"
)

// User stands, in place of a project's id, for the memory that reaches every project.
const User = ""

const (
	// Longest is the most bytes of a file.
	Longest = 16 << 10
	// MostFiles is as many as the agent may fill one memory with.
	MostFiles = 64
)

// Store is the folder that holds all memories.
type Store struct {
	Dir string
	// Written is told of each change by an agent, and of the model and the profile that it ran on.
	Written func(project, model, profile string)
}

// Of returns the files of a project, whose id must be a known one, or of the User.
func (s *Store) Of(project string) shelf.Shelf {
	if project == User {
		return shelf.Shelf{Dir: filepath.Join(s.Dir, "user"), Longest: Longest}
	}
	return shelf.Shelf{Dir: filepath.Join(s.Dir, "projects", project), Longest: Longest}
}

// Forget deletes a project's memory.
func (s *Store) Forget(project string) error {
	if err := shelf.CheckName(project); err != nil {
		return err
	}
	return os.RemoveAll(s.Of(project).Dir)
}

// Join moves a project's files to another project. One whose name is taken there gets a longer one.
func (s *Store) Join(from, to string) error {
	files, err := s.Of(from).List()
	if err != nil || len(files) == 0 {
		return err
	}
	target := s.Of(to)
	err = os.MkdirAll(target.Dir, 0o700)
	for _, file := range files {
		for target.Read(file.Name).Revision != "" {
			file.Name += "-2"
		}
		err = errors.Join(err, os.Rename(file.Path, target.Read(file.Name).Path))
	}
	if err != nil {
		return err
	}
	return s.Forget(from)
}

func scopeOf(project string) string {
	if project == User {
		return "user"
	}
	return "project"
}
