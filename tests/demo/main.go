// Command demo opens Reins on a sample project, with the real harnesses and the scripted model.
//
//	go run ./tests/demo build/bin/reins
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"reins/backends/proc"
	"reins/tests/stage"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: demo REINS_BINARY")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal("demo: ", err)
	}
}

func run(binary string) (err error) {
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer cancel()
	s, err := stage.New()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	project, err := setUp(s, 25*time.Millisecond)
	if err != nil {
		return err
	}
	desktop, err := reachDesktop(s)
	if err != nil {
		return err
	}
	return show(ctx, os.Stdout, binary, project, append(s.Env, desktop...))
}

// show serves until ctx ends, so that a closed window or tab can be opened again, and opens the app on the project.
func show(ctx context.Context, out io.Writer, binary, project string, env []string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := exec.CommandContext(ctx, binary, "serve", "--listen", "127.0.0.1:0")
	server.Env, server.Stderr = proc.Setenv(env, "REINS_DEMO", "1"), os.Stderr
	proc.Detach(server) // Else Ctrl-C would be a second signal, at which it skips its clean-up.
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	stdout, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return errors.Join(errors.New("the server did not start"), server.Wait())
	}
	fmt.Fprintln(out, address+"The agents are real and the model is scripted: type anything. Ctrl-C ends the demo and removes its files.")

	open := exec.CommandContext(ctx, binary, project)
	open.Env = env
	if output, err := open.CombinedOutput(); err != nil && ctx.Err() == nil {
		cancel()
		_ = server.Wait()
		return fmt.Errorf("opening the app: %w\n%s", err, output)
	}
	if err := server.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

// setUp adds the sample project to a stage, directs its model, and returns the project's folder.
func setUp(s *stage.Stage, pace time.Duration) (string, error) {
	const name = "corner-shop"
	if err := os.CopyFS(filepath.Join(s.Home, name), os.DirFS(filepath.Join(stage.Repository(), "tests", "demo", "testdata"))); err != nil {
		return "", err
	}
	project, err := s.NewProject(name, nil)
	s.Model.Direct((&director{project: project, pace: pace, visits: map[string]*visit{}}).script)
	return project, err
}
