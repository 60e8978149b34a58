package shell

import (
	"fmt"
	"slices"
	"strconv"

	"reins/backends/native/tools"
	"reins/thread"
)

const maxJobs = 32

// job is a command that has outlived its call.
type job struct {
	*command
	thread.Task
	// These are guarded by the shell's lock. read is how much output the model has had; told means that it knows of the end.
	read         int64
	listed, told bool
}

// adopt makes a job of a running command, and returns what the model is told.
func (s *Shell) adopt(call *tools.Call, c *command) tools.Result {
	call.Record.Background = true
	call.Show()
	text, note, end := c.output.since(0)
	item := *call

	s.mu.Lock()
	defer s.mu.Unlock()
	if oldest := slices.IndexFunc(s.jobs, func(j *job) bool { return !j.listed }); oldest >= 0 && len(s.jobs) >= maxJobs {
		s.jobs = slices.Delete(s.jobs, oldest, oldest+1)
	}
	s.lastID++
	j := &job{command: c, Task: thread.Task{ID: strconv.Itoa(s.lastID), Kind: thread.ToolShell, Title: call.Record.Title}, read: end, listed: true}
	s.jobs = append(s.jobs, j)
	s.announce()
	if s.closed {
		go c.stop()
	}
	s.watching.Go(func() {
		<-c.done
		text, _, _ := c.output.since(0)
		item.End(tools.Result{Failed: c.failed()}, c.record(&item, text))
		s.mu.Lock()
		defer s.mu.Unlock()
		j.listed = false
		s.announce()
	})
	status := "Running in the background as job " + j.ID + "."
	if c.confined {
		status += " It is sandboxed, so nothing else can reach its ports."
	}
	return tools.Result{Text: report(text, note, status), Background: true}
}

// announce and tasks need the lock.
func (s *Shell) announce() { s.workspace.Host.Emit(thread.TasksChanged{Tasks: s.tasks()}) }

func (s *Shell) tasks() (running []thread.Task) {
	for _, j := range s.jobs {
		if j.listed {
			running = append(running, j.Task)
		}
	}
	return running
}

func (s *Shell) crowded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.tasks()) >= maxJobs
}

func (s *Shell) find(id string) (*job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.jobs, func(j *job) bool { return j.ID == id }); i >= 0 {
		return s.jobs[i], nil
	}
	return nil, fmt.Errorf("there is no job %s; jobs end when Reins or the session restarts", id)
}

// News returns, once each, a line for the model about every job that has ended unseen.
func (s *Shell) News() (lines []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, j := range s.jobs {
		if !j.told && j.ended() {
			j.told = true
			lines = append(lines, fmt.Sprintf("Job %s (%s) has ended. %s", j.ID, thread.Headline(j.Title, 80), j.status()))
		}
	}
	return lines
}

// Stop ends the job with that task id.
func (s *Shell) Stop(id string) error {
	j, err := s.find(id)
	if err == nil {
		j.stop()
	}
	return err
}

// Close returns when every job is gone.
func (s *Shell) Close() {
	s.mu.Lock()
	s.closed = true
	for _, j := range s.jobs {
		go j.stop()
	}
	s.mu.Unlock()
	s.watching.Wait()
}
