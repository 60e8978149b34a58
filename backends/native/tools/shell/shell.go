// Package shell holds the tools that run commands.
package shell

import (
	"runtime"
	"sync"
	"time"

	"reins/backends/native/sandbox"
	"reins/backends/native/tools"
)

// Shell runs one session's commands and owns its background jobs, which it reports with TasksChanged. It is safe for concurrent use.
type Shell struct {
	workspace *tools.Workspace
	// patience is how long a command with no time-out is waited for before it becomes a job.
	patience time.Duration
	spills   spills
	watching sync.WaitGroup
	sandbox  func() (*sandbox.Sandbox, error)
	// warned is done once the user knows that there is no sandbox.
	warned sync.Once

	mu sync.Mutex
	// jobs are those that run and the latest that have ended.
	jobs   []*job
	lastID int
	closed bool
}

// New starts nothing.
func New(workspace *tools.Workspace) *Shell {
	s := &Shell{workspace: workspace, patience: 2 * time.Minute, spills: spills{dir: workspace.Temp}}
	s.sandbox = sync.OnceValues(s.openSandbox)
	return s
}

// Prepare tries the sandbox out in the background, while the model is being asked for its first command.
func (s *Shell) Prepare() {
	s.watching.Go(func() { _, _ = s.sandbox() }) // The first command reports a failure.
}

// Note names the temp folder, since neither the file tools nor the policy can read $TMPDIR.
func (s *Shell) Note() tools.Note {
	return tools.Note{Label: "Temp folder", Text: "<temp>For scratch files use " + s.workspace.Temp + "</temp>"}
}

// Tools returns bash and job.
func (s *Shell) Tools() []tools.Tool {
	language := "bash"
	if runtime.GOOS == "windows" {
		language = "PowerShell"
	}
	return []tools.Tool{
		tools.New("bash", "Run a "+language+" command in the workspace. Each call is a fresh shell with no stdin: cd, variables and & processes do not last. "+
			"After 2 minutes it goes on as a job. Except in full mode it is sandboxed: no network, .git read-only, writes only in the workspace, the temp folder and build caches.", s.bash),
		tools.New("job", "Get a job's new output, wait for its end, or stop it.", s.job),
	}
}
