package wide

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

var scale = flag.Float64("scale", 1, "what the large inputs are multiplied by")

// scene is a server whose work is measured.
type scene struct {
	*rig.Rig
	// share is the size of the input, where 1 is the large one.
	share float64
}

// atTwoSizes plays a workload on a tenth of its input and then on all of it, each on a server of its own.
func atTwoSizes(b *testing.B, play func(scene)) {
	for i, name := range []string{"small", "large"} {
		b.Run(name, func(b *testing.B) {
			r := rig.Start(b)
			rig.Call(r, api.AgentsRefresh, api.None{}) // Else the probing of harnesses runs beside the first timings.
			play(scene{r, *scale * []float64{0.1, 1}[i]})
			b.ReportMetric(0, "ns/op")
		})
	}
}

func (s scene) of(large int) int { return int(s.share * float64(large)) }

// section begins a table.
func section(format string, args ...any) {
	fmt.Printf("\n| %-52s | %8s | %13s | %11s | %15s |\n|---|--:|--:|--:|--:|\n", fmt.Sprintf(format, args...), "Wall ms", "Server CPU ms", "Children ms", "Server peak MiB")
}

// measure prints a row. The children are those that ended meanwhile, such as git.
func (s scene) measure(name string, work func()) {
	s.Must(os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", s.PID()), []byte("5"), 0))
	own, children := s.cpu()
	began := time.Now()
	work()
	wall := time.Since(began)
	ownAfter, childrenAfter := s.cpu()
	peak, _ := strconv.Atoi(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(s.ReadFile("/proc", fmt.Sprint(s.PID()), "status"))[1])
	fmt.Printf("| %-52s | %8d | %13d | %11d | %15d |\n", name, wall.Milliseconds(), ownAfter-own, childrenAfter-children, peak>>10)
}

func (s scene) cpu() (own, children int) {
	_, stat, _ := strings.Cut(s.ReadFile("/proc", fmt.Sprint(s.PID()), "stat"), ") ")
	var user, system, childUser, childSystem int
	_, err := fmt.Sscan(strings.Join(strings.Fields(stat)[11:], " "), &user, &system, &childUser, &childSystem)
	s.Must(err)
	return 10 * (user + system), 10 * (childUser + childSystem)
}

// reins runs a command that must succeed, and returns what it printed.
func (s scene) reins(args ...string) string {
	output := s.Run(args...)
	s.Want(fmt.Sprintf("reins %s to succeed: %s", args[0], output.Stderr), output.Code == 0)
	return output.Stdout
}

// shell runs a script in the project.
func (s scene) shell(script string) {
	command := s.Command()
	command.Path, command.Args = "/bin/sh", []string{"sh", "-ec", script}
	output := s.Start(command)()
	s.Want(script+" to succeed: "+output.Stderr, output.Code == 0)
}

func (s scene) newThread(backend string) *rig.Thread {
	return s.NewThread(s.AddProject(s.Project), thread.Settings{Backend: backend, Mode: thread.ModeFull})
}

// script returns the prompt of a turn that takes those steps and then ends.
func (s scene) script(steps ...model.Step) string {
	return s.Model.Script(append(steps, model.Step{Say: "Done."})...)
}
