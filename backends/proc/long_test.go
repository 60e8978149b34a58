//go:build unix

package proc

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"reins/thread"
)

func TestALinePastTheLimitEndsTheChildAndSaysSo(t *testing.T) {
	script := fmt.Sprintf("head -c %d /dev/zero; echo; head -c %d /dev/zero; echo; exec sleep 600", thread.LongestLine, thread.LongestLine+1)
	p, err := Start(Command{Label: "The agent", Path: "/bin/sh", Args: []string{"-c", script}, Dir: t.TempDir(), Env: []string{"PATH=/usr/bin:/bin"}, Batch: true})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	var lengths []int
	for line := range p.Lines() {
		lengths = append(lengths, len(line))
	}
	if crash := p.Crash().Message; !slices.Equal(lengths, []int{thread.LongestLine}) || crash != "The agent was stopped. It wrote a line of more than 128 MB." {
		t.Errorf("got lines of %v bytes, and then: %s", lengths, crash)
	}
}

// Were the line validated at each brace, this would take hours.
func TestALongLineOfBracesThatArrivesByteByByteIsReadOnce(t *testing.T) {
	long := `{"text":"\"` + strings.Repeat("}", 1<<19) + `\\","list":[` + strings.Repeat("{},", 1<<17) + `{}]}`
	scanner := bufio.NewScanner(iotest.OneByteReader(strings.NewReader(long + `{"next":{}}`)))
	scanner.Buffer(nil, thread.LongestLine)
	scanner.Split(newLineSplitter())
	for _, want := range []string{long, `{"next":{}}`} {
		if !scanner.Scan() || scanner.Text() != want {
			t.Fatalf("got %.40q of %d bytes, want %d", scanner.Text(), len(scanner.Bytes()), len(want))
		}
	}
}
