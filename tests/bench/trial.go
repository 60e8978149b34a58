package main

import (
	"fmt"
	"log"
	"runtime"
	"slices"
	"testing"
)

// trial is as much of a test as the rig needs.
type trial struct {
	testing.TB
	cleanups []func()
	failed   bool
}

// attempt runs a workload, clears up after it, and reports whether all went well.
func attempt(workload func(*trial)) bool {
	t, done := &trial{}, make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			for _, cleanup := range slices.All(t.cleanups) {
				defer cleanup()
			}
		}()
		workload(t)
	}()
	<-done
	return !t.failed
}

func (*trial) Helper()                             {}
func (*trial) Logf(format string, args ...any)     { log.Printf(format, args...) }
func (t *trial) Cleanup(cleanup func())            { t.cleanups = append(t.cleanups, cleanup) }
func (t *trial) Failed() bool                      { return t.failed }
func (t *trial) Errorf(format string, args ...any) { t.failed = true; t.Logf(format, args...) }
func (t *trial) Fatalf(format string, args ...any) { t.Errorf(format, args...); runtime.Goexit() }
func (t *trial) Fatal(args ...any)                 { t.Fatalf("%s", fmt.Sprint(args...)) }
