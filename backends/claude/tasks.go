package claude

import (
	"cmp"
	"slices"
	"time"

	"reins/backends/configfiles"
	"reins/thread"
)

const (
	// outputInterval is how often a running command's output is fetched, since the harness does not stream it.
	outputInterval = 500 * time.Millisecond
	// runGrace is how long the harness may take to begin the run that tells the agent of a task's end.
	runGrace = 2 * time.Second
)

// tasks are the harness's subagents and long commands.
type tasks struct {
	// calls maps a task's id, which is also a subagent's, to the key of the call that started it.
	calls map[string]string
	// live are the background tasks; published is what the host was last told.
	live, published []thread.Task
	// untold means that a background task has ended and the agent is yet to hear of it.
	untold bool
	// waits counts the calls of expectRun; only the latest one may expire.
	waits int
}

type wireTask struct {
	ID          string `json:"task_id"`
	Type        string `json:"task_type"`
	Description string `json:"description"`
}

var taskKinds = map[string]thread.ToolKind{
	"local_bash": thread.ToolShell, "local_agent": thread.ToolAgent, "remote_agent": thread.ToolAgent, "local_workflow": thread.ToolAgent,
}

func (s *session) onTasksChanged(list []wireTask) {
	s.tasks.live = nil
	for _, task := range list {
		s.tasks.live = append(s.tasks.live, thread.Task{ID: task.ID, Kind: cmp.Or(taskKinds[task.Type], thread.ToolOther), Title: task.Description})
	}
	if s.turn == nil && s.tasks.untold {
		s.expectRun()
	} else {
		s.publishTasks()
	}
}

func (s *session) publishTasks() {
	if t := &s.tasks; !slices.Equal(t.live, t.published) {
		t.published = t.live
		s.emit(thread.TasksChanged{Tasks: slices.Clone(t.live)})
	}
}

// expectRun keeps the thread busy until the harness tells the agent of a task's end, or turns out not to.
func (s *session) expectRun() {
	s.tasks.waits++
	wait := s.tasks.waits
	s.workers.Go(func() {
		if !s.sleep(runGrace) {
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if wait == s.tasks.waits && (s.turn == nil || !s.turn.running) {
			s.tasks.untold = false
			s.publishTasks()
			s.settle()
		}
	})
}

func (s *session) onTaskStarted(e *event) {
	c := s.calls[e.ToolUseID]
	if c == nil {
		return
	}
	s.tasks.calls[e.TaskID] = c.key
	// A skill or workflow turns out to run subagents, whose items show only under an agent's call.
	forks := c.Kind != thread.ToolAgent && taskKinds[e.TaskType] == thread.ToolAgent
	if forks {
		c.Kind, c.Paths = thread.ToolAgent, nil
	}
	if e.Backgrounded || forks {
		c.Background = c.Background || e.Backgrounded
		s.show(c)
	}
	if c.Kind == thread.ToolShell {
		s.workers.Go(func() { s.followOutput(e.TaskID, c) })
	}
}

// followOutput shows a command's output until its call has finished.
func (s *session) followOutput(taskID string, c *call) {
	var seen int64
	for running := true; running; running = running && s.sleep(outputInterval) {
		var reply struct {
			// Tail is the last few kilobytes.
			Tail  string `json:"output"`
			Total int64  `json:"total_bytes"`
		}
		err := s.request(s.ctx, object{"subtype": "get_task_output", "task_id": taskID}, &reply)
		s.mu.Lock()
		running = s.calls[c.key] == c
		if running && err == nil && reply.Total > seen {
			text := unseen(reply.Tail, reply.Total-seen)
			seen = reply.Total
			c.Output += text
			c.Output = c.Output[max(0, len(c.Output)-configfiles.MaxSize):]
			s.emit(thread.TextAdded{Key: c.key, Text: text})
		}
		s.mu.Unlock()
	}
}

// unseen is the last size bytes of an output of which only the tail is known.
func unseen(tail string, size int64) string {
	if missed := size - int64(len(tail)); missed > 0 {
		return omission(missed) + tail
	}
	return tail[len(tail)-int(size):]
}

var (
	taskOutcomes = map[string]thread.Outcome{"failed": thread.OutcomeFailed, "stopped": thread.OutcomeInterrupted}
	// exitTrailer may reach the output file only after the notification, so the code is taken from the summary.
	exitTrailer     = thread.Pattern(`\n?\[(exited with code \d+|killed)\]\s*$`)
	summaryExitCode = thread.Pattern(`exit code (\d+)\)?$`)
)

func (s *session) onTaskEnded(e *event) {
	c := s.calls[cmp.Or(s.tasks.calls[e.TaskID], e.ToolUseID)]
	if c == nil || !c.Background {
		return
	}
	outcome := cmp.Or(taskOutcomes[e.Status], thread.OutcomeOK)
	if c.parent == "" && (outcome != thread.OutcomeInterrupted || c.Kind != thread.ToolShell) {
		s.tasks.untold = true
	}
	c.endTask(outcome, e.OutputFile, e.Summary)
	c.result = e.line
	s.finish(c, outcome)
}

// endTask takes what the notification of a background call's end tells.
func (c *call) endTask(outcome thread.Outcome, outputFile, summary string) {
	if c.Kind == thread.ToolShell {
		c.Output = exitTrailer().ReplaceAllString(cmp.Or(readOutput(outputFile), c.Output), "")
		c.ExitCode = exitCodeIn(summary, summaryExitCode())
	} else if outcome != thread.OutcomeInterrupted {
		c.Output = summary
	}
}
