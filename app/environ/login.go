package environ

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"reins/backends/proc"
)

func (s *Source) loginEnv() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.login == nil {
		s.login = os.Environ()
		if runtime.GOOS == "windows" {
			return s.login
		}
		if env, err := askLoginShell(Unmarked(s.login)); err != nil {
			slog.Warn("the login shell gave no environment; using the server's own", "error", err)
		} else {
			s.login = proc.Setenv(env, "PATH", mergePaths(os.Getenv("PATH"), proc.Getenv(env, "PATH")))
		}
	}
	return s.login
}

// askLoginShell runs the user's profile and reads the environment from between two fences, past whatever the profile prints.
func askLoginShell(env []string) ([]string, error) {
	fence := rand.Text()
	shell, _ := Shell(env)
	script := fmt.Sprintf("printf %s; /usr/bin/env -0; printf %[1]s", fence)
	p, err := proc.Start(proc.Command{Label: "The login shell", Path: shell, Args: []string{"-i", "-l", "-c", script}, Dir: "/", Env: env, SpareDescendants: true})
	if err != nil {
		return nil, err
	}
	p.CloseStdin()
	time.AfterFunc(profileWithin, p.Stop)

	var output bytes.Buffer
	for buffer := make([]byte, 32<<10); bytes.Count(output.Bytes(), []byte(fence)) < 2; {
		n, err := p.Read(buffer)
		if output.Write(buffer[:n]); err != nil {
			return nil, p.Crash()
		}
	}
	return strings.Split(strings.TrimSuffix(strings.Split(output.String(), fence)[1], "\x00"), "\x00"), nil
}

// mergePaths keeps, in front, the folders that the server was started with and a profile dropped.
func mergePaths(own, login string) string {
	dirs := filepath.SplitList(login)
	dropped := slices.DeleteFunc(filepath.SplitList(own), func(dir string) bool { return slices.Contains(dirs, dir) })
	return strings.Join(append(dropped, dirs...), string(filepath.ListSeparator))
}
