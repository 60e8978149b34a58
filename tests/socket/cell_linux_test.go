package socket

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// cellVariable names the scratch folder, to a process that is in its namespaces.
const cellVariable = "REINS_FUZZ_CELL"

// TestMain starts the tests again in namespaces. The fuzzer's coordinator runs no input, and stays outside to save what is found.
func TestMain(m *testing.M) {
	flag.Parse()
	worker := flag.Lookup("test.fuzzworker").Value.String() == "true"
	if os.Getenv(cellVariable) != "" || flag.Lookup("test.fuzz").Value.String() != "" && !worker {
		os.Exit(m.Run())
	}
	cell, err := os.MkdirTemp("", "reins-cell-")
	if err != nil {
		panic(err)
	}
	inner := exec.Command("/proc/self/exe", os.Args[1:]...)
	inner.Env, inner.Stdout, inner.Stderr = []string{cellVariable + "=" + cell, "HOME=/home"}, os.Stdout, os.Stderr
	if worker {
		inner.ExtraFiles = []*os.File{os.NewFile(3, "in"), os.NewFile(4, "out"), os.NewFile(5, "memory")}
	}
	inner.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: unix.CLONE_NEWUSER | unix.CLONE_NEWNET | unix.CLONE_NEWPID, Pdeathsig: unix.SIGKILL,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	if err := inner.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "in user namespaces:", err)
	}
	_ = os.RemoveAll(cell)
	os.Exit(inner.ProcessState.ExitCode())
}

// enterCell shuts out all other files for good, so it comes after the seeds have been read.
func enterCell() error {
	if os.Getpid() != 1 {
		return fmt.Errorf("process %d is not in namespaces of its own", os.Getpid())
	}
	if err := unix.Chroot(os.Getenv(cellVariable)); err != nil {
		return err
	}
	if err := os.Chdir("/"); err != nil {
		return err
	}
	control, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(control) }()
	loopback, _ := unix.NewIfreq("lo")
	loopback.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(control, unix.SIOCSIFFLAGS, loopback)
}
