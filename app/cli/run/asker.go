package run

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"

	"reins/app/cli/terminal"
	"reins/thread"
)

const nobodyThere = "Nobody is there to ask: `reins run` has no terminal."

type reply struct {
	request    thread.Request
	answer     thread.Answer
	unattended bool
}

// asker puts requests to the user one at a time, or refuses them if there is no terminal.
type asker struct {
	// lines is nil if there is no terminal.
	lines <-chan string
	open  []thread.Request
	// asked is the request on the screen, if any, and answers those to its first questions.
	asked   *thread.Request
	answers [][]string
	settled map[string]bool
}

func newAsker(attended, stdinUsed bool) *asker {
	a := &asker{settled: map[string]bool{}}
	keyboard := os.Stdin
	if stdinUsed && term.IsTerminal(int(os.Stderr.Fd())) {
		device := "/dev/tty"
		if runtime.GOOS == "windows" {
			device = "CONIN$"
		}
		keyboard, _ = os.Open(device) // A nil file is no terminal.
	}
	if attended && term.IsTerminal(int(keyboard.Fd())) {
		a.lines = linesOf(keyboard)
	}
	return a
}

// linesOf reads from the start, so that a line typed before a request was shown is dropped and cannot answer it.
func linesOf(keyboard *os.File) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(keyboard); scanner.Scan(); {
			lines <- strings.TrimSpace(scanner.Text())
		}
	}()
	return lines
}

// offer takes the open requests, and returns the replies that need nobody. beforeAsking ends a line of other output.
func (a *asker) offer(open []thread.Request, beforeAsking func()) []reply {
	a.open = slices.DeleteFunc(slices.Clone(open), func(request thread.Request) bool { return a.settled[request.ID] })
	if a.lines == nil {
		return a.refuseAll()
	}
	if a.asked != nil && !slices.ContainsFunc(a.open, func(request thread.Request) bool { return request.ID == a.asked.ID }) {
		a.asked = nil
		fmt.Fprintln(os.Stderr, "\nThat request was closed elsewhere.")
	}
	if a.asked == nil && len(a.open) > 0 {
		beforeAsking()
		a.asked, a.answers = &a.open[0], nil
		a.prompt()
	}
	return nil
}

func (a *asker) prompt() {
	fmt.Fprint(os.Stderr, "\n"+terminal.Spelled(promptFor(*a.asked, len(a.answers))))
}

func (a *asker) refuseAll() (replies []reply) {
	for _, request := range a.open {
		refusal := reply{request: request, unattended: true}
		// A reason given for a plan would ask for another.
		if request.Kind != thread.RequestPlan {
			refusal.answer.Reason = nobodyThere
		}
		replies, a.settled[request.ID] = append(replies, refusal), true
	}
	a.open = nil
	return replies
}

// read takes a line, or the end of the input, and returns the replies that it completes.
func (a *asker) read(line string, more bool) []reply {
	if !more {
		a.lines, a.asked = nil, nil
		return a.refuseAll()
	}
	if a.asked == nil {
		return nil
	}
	request := *a.asked
	answer, complete := parse(request, line, a.answers)
	if a.answers = answer.Answers; !complete {
		a.prompt()
		return nil
	}
	a.asked, a.settled[request.ID] = nil, true
	return []reply{{request: request, answer: answer}}
}
