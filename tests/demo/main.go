// Command demo opens Reins on a sample project, with the real harnesses and the scripted model.
//
//	go run ./tests/demo build/bin/reins
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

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
	s.Env = append(append(s.Env, desktop...), "REINS_DEMO=1")
	reins := func(ctx context.Context, argument string) error {
		command := exec.CommandContext(ctx, binary, argument)
		command.Env, command.Stdout, command.Stderr = s.Env, os.Stdout, os.Stderr
		return command.Run()
	}

	fmt.Println("The agents are real and the model is scripted: type anything. Ctrl-C ends the demo and removes its files.")
	defer func() { _ = reins(context.Background(), "stop") }()
	if err := reins(ctx, project); err != nil && ctx.Err() == nil {
		return err
	}
	<-ctx.Done()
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
