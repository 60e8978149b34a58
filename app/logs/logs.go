// Package logs keeps what the server logs free of secrets, and its log file small.
package logs

import (
	"errors"
	"io"
	"log"
	"os"
	"sync/atomic"

	"gopkg.in/natefinch/lumberjack.v2"

	"reins/app/config"
	"reins/backends/redact"
	"reins/thread"
)

const (
	// largestFile is in megabytes. One earlier file is kept.
	largestFile  = 1
	longestEntry = 64 << 10
)

var known atomic.Pointer[func() []string]

// Hide names secrets that have no telling shape. The function is called for each entry, and must not log.
func Hide(secrets func() []string) { known.Store(&secrets) }

// Begin routes log and slog, ours and the libraries', to stderr or, for a background server, to its file.
func Begin(home config.Home, background bool) {
	var out io.Writer = os.Stderr
	if background {
		out = file(home)
	}
	log.SetOutput(cleaner{out})
}

// KeepCrash moves what the last background server wrote to stderr, which only the runtime controls, into the log. No server may be running.
func KeepCrash(home config.Home) error {
	said, _ := os.ReadFile(home.CrashLog()) // There may never have been one.
	if len(said) == 0 {
		return nil
	}
	out := file(home)
	_, err := cleaner{out}.Write(said)
	return errors.Join(err, out.Close(), os.Truncate(home.CrashLog(), 0))
}

func file(home config.Home) *lumberjack.Logger {
	return &lumberjack.Logger{Filename: home.Log(), MaxSize: largestFile, MaxBackups: 1}
}

// cleaner takes one whole entry at a time.
type cleaner struct{ out io.Writer }

func (c cleaner) Write(entry []byte) (int, error) {
	secrets := redact.SecretsIn(os.Environ())
	if more := known.Load(); more != nil {
		secrets = append(secrets, (*more)()...)
	}
	_, err := io.WriteString(c.out, thread.Ends(redact.Log(string(entry), secrets...), longestEntry, "cut"))
	return len(entry), err
}
