//go:build linux

package soak

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"reins/app/api"
	"reins/thread"
)

const (
	diskSize = 64 << 20
	diskFull = "The disk that holds Reins' data folder is full."
)

// fillDisk leaves a random few pages free, sends messages until one is refused, and makes room again.
func (s *sitting) fillDisk(lead *seat, kill bool) {
	spare := api.ThreadRef{Thread: must(s, api.ThreadCreate, api.CreateParams{Project: s.project, Settings: lead.Settings}).ID}
	// A log that has been written once is written again without growing.
	s.query("PRAGMA wal_checkpoint(TRUNCATE)")
	ballast := s.newBallast()
	size, err := ballast.Seek(-4096*s.random.Int64N(40), io.SeekCurrent)
	s.Must(errors.Join(err, ballast.Truncate(size)))
	s.eventually("a message to be refused", func() string {
		seat := pick(s.random, s.seats)
		if m := s.post(seat, s.compose(seat, "", false)); m.acknowledged() {
			return m.name + " was acknowledged"
		}
		return ""
	})
	s.fill(ballast)
	s.note("the disk is full")
	s.wantRefusedByCommand(lead)
	s.browser.wantRefused()
	_, kept := call(s.desk, rand.Text(), api.ThreadDelete, spare)
	if kept != nil {
		s.WantIn("the refusal of a deletion", kept.Error(), diskFull)
	}

	if kill {
		s.endServer(syscall.SIGKILL)
		s.Must(s.serve())
		s.checkProcesses()
	}
	s.release()
	s.awaitRest()
	s.checkViews()
	s.browser.check()
	for _, m := range s.messages {
		if !m.acknowledged() {
			s.WantIn("the refusal of "+m.name, m.refusal.Error(), diskFull)
		}
	}
	for _, seat := range s.seats {
		view := s.desk.view(seat.thread)
		for _, item := range view.Of(thread.ItemError) {
			if item.Turn == view.LastTurn().Number {
				s.WantIn("the error in a thread of "+seat.Backend, item.Problem.Error(), diskFull)
			}
		}
	}
	s.Must(errors.Join(ballast.Close(), os.Remove(ballast.Name())))
	s.note("the disk has room")
	if _, err := call(s.desk, rand.Text(), api.ThreadDelete, spare); !thread.IsProblem(err, thread.ProblemNotFound) {
		s.Must(err)
	}
}

// wantRefusedByCommand sends a message that is too long for any room left in the database's own files.
func (s *sitting) wantRefusedByCommand(lead *seat) {
	output := s.Run("run", "--thread", lead.thread, strings.Repeat("No room. ", 10_000))
	s.Want("`reins run` to fail on a full disk", output.Code == 1)
	s.WantIn("what `reins run` says on a full disk", output.Stderr, diskFull)
}

// newBallast returns a file that takes all the room on the disk.
func (s *sitting) newBallast() *os.File {
	ballast, err := os.Create(filepath.Join(s.disk, "ballast"))
	s.Must(err)
	s.fill(ballast)
	return ballast
}

func (s *sitting) fill(ballast *os.File) {
	var err error
	for block := make([]byte, 1<<20); err == nil; {
		_, err = ballast.Write(block)
	}
	s.Want("the disk to be full", errors.Is(err, syscall.ENOSPC))
}

// startOnFullDisk has a command start a server when there is no room even to open the database, and again when there is.
func (s *sitting) startOnFullDisk() {
	ballast := s.newBallast()
	s.WantIn("what `reins threads` says with no server and a full disk", s.Run("threads").Stderr, syscall.ENOSPC.Error())
	s.WantIn("what `reins serve` says on a full disk", s.Run("serve").Stderr, diskFull)
	s.Must(errors.Join(ballast.Close(), os.Remove(ballast.Name())))
	s.WantIn("what `reins threads` lists once there is room", s.Run("threads", "--json").Stdout, s.seats[0].thread)
	s.Want("`reins stop` to succeed", s.Run("stop").Code == 0)
}
