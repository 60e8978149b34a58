package proc

import (
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func openOutput() (ours, theirs *os.File, err error) { return os.Pipe() }

// tree is a job object that holds a child and its descendants. Closing it, as our own death does, ends them all.
type tree struct {
	root *os.Process
	job  windows.Handle
}

// newJob returns a job object that ends its processes when it is closed.
func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		_ = windows.CloseHandle(job)
	}
	return job, err
}

func startTree(cmd *exec.Cmd, _ string, _ Command) (_ tree, err error) {
	if cmd.Args, err = pastShim(cmd.Path, cmd.Args[1:], cmd.Env); err != nil {
		return tree{}, err
	}
	cmd.Path = cmd.Args[0]
	job, err := newJob()
	if err != nil {
		return tree{}, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if err = cmd.Start(); err == nil {
		err = join(job, cmd)
	}
	if err != nil {
		_ = windows.CloseHandle(job)
	}
	return tree{cmd.Process, job}, err
}

// join puts a started command in the job, or ends it.
func join(job windows.Handle, cmd *exec.Cmd) error {
	var joinErr error
	err := cmd.Process.WithHandle(func(handle uintptr) { joinErr = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	if err == nil {
		err = joinErr
	}
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	return err
}

func (t tree) end(closeStdin func(), exited <-chan struct{}) {
	closeStdin()
	select {
	case <-exited:
	case <-time.After(drainGrace):
		_ = t.root.Kill()
	}
}

func (t tree) sweep() { _ = windows.CloseHandle(t.job) }

// release leaves the job open, since closing it would end what is to be spared.
func (tree) release() {}

// Sweep has nothing to do on Windows, where job objects leave no strays.
func Sweep(_, _ string) {}

// Detach makes a command outlive this process and its console.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
