//go:build linux

package soak

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"reins/app/client"
)

// listen is free, since the network is the sitting's own.
const listen = "127.0.0.1:7800"

type server struct {
	process *exec.Cmd
	// pace is how long the last start took.
	pace time.Duration
}

func (s *sitting) serverLog() string {
	log, _ := os.ReadFile(filepath.Join(s.Root, "servers.log"))
	return string(log)
}

func (s *sitting) launch() (stdout io.Reader) {
	log, err := os.OpenFile(filepath.Join(s.Root, "servers.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	s.Must(err)
	defer func() { _ = log.Close() }()
	s.server.process = s.Command("serve", "--listen", listen)
	s.server.process.Stderr = log
	stdout, err = s.server.process.StdoutPipe()
	s.Must(err)
	s.Must(s.server.process.Start())
	return stdout
}

// serve starts a server, or returns what it said as it gave up.
func (s *sitting) serve() error {
	began, logged := time.Now(), len(s.serverLog())
	stdout, process := s.launch(), s.server.process.Process
	defer time.AfterFunc(patience(), func() { _ = process.Signal(syscall.SIGQUIT) }).Stop()
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	url, token, serving := strings.Cut(strings.TrimSpace(line), "/#token=")
	if !serving {
		return errors.Join(s.server.process.Wait(), errors.New("the server did not start: "+s.serverLog()[logged:]))
	}
	s.Address, s.server.pace = client.Address{URL: url, Token: token}, time.Since(began)
	s.note("a server runs")
	return nil
}

// endServer fails the sitting if the server had ended by itself, or does not end as the signal asks.
func (s *sitting) endServer(signal syscall.Signal) {
	serve := s.server.process
	s.Must(serve.Process.Signal(signal))
	defer time.AfterFunc(patience(), func() { _ = serve.Process.Signal(syscall.SIGQUIT) }).Stop()
	err := serve.Wait()
	s.note("the server has ended: %s", serve.ProcessState)
	if killed := serve.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL; killed != (signal == syscall.SIGKILL) || !killed && err != nil {
		s.t.Fatalf("after the signal %d the server ended with %s", signal, serve.ProcessState)
	}
}
