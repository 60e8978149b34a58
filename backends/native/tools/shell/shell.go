// Package shell holds the tools that run commands.
package shell

import "reins/backends/native/tools"

// Shell runs one session's commands and owns its background jobs, which it reports with TasksChanged. It is safe for concurrent use.
type Shell struct{}

// New starts nothing.
func New(workspace *tools.Workspace) *Shell { return &Shell{} }

// Tools returns bash and job.
func (s *Shell) Tools() []tools.Tool { return nil }

// News returns, once each, a line for the model about every job that has ended unseen.
func (s *Shell) News() []string { return nil }

// Stop ends the job with that task id.
func (s *Shell) Stop(id string) error { return nil }

// Close returns when every job is gone.
func (s *Shell) Close() {}
