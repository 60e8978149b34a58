package shell

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/time/rate"
)

const (
	// kept is how much of each end of an output stays in memory.
	kept = 1 << 20
	// largestFile is how much of a longer one is saved, and keptFiles how many such files a session keeps.
	largestFile = 32 << 20
	keptFiles   = 8
	// shownPerSecond bounds the live output.
	shownPerSecond = 128 << 10
)

// output is what a command has printed. Each write is whole characters.
type output struct {
	show   func(text string)
	spills *spills
	// grew is signalled after each write.
	grew chan struct{}
	// pace makes a flood wait, so that it costs us little.
	pace *rate.Limiter
	// second is when shown began to count.
	second time.Time
	shown  int

	mu         sync.Mutex
	head, tail []byte
	total      int64
	file       *os.File
	saved      int64
}

func newOutput(show func(string), spills *spills) *output {
	return &output{show: show, spills: spills, grew: make(chan struct{}, 1), pace: rate.NewLimiter(largestFile, largestFile)}
}

func (o *output) Write(data []byte) (int, error) {
	o.keep(data)
	time.Sleep(o.pace.ReserveN(time.Now(), len(data)).Delay())
	if time.Since(o.second) > time.Second {
		o.second, o.shown = time.Now(), 0
	}
	if o.shown <= shownPerSecond {
		o.show(string(data))
		if o.shown += len(data); o.shown > shownPerSecond {
			o.show("\n[… too fast to show …]\n")
		}
	}
	select {
	case o.grew <- struct{}{}:
	default:
	}
	return len(data), nil
}

func (o *output) keep(data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.total <= 2*kept && o.total+int64(len(data)) > 2*kept {
		o.file = o.spills.create()
		o.save(o.head)
		o.save(o.tail)
	}
	o.save(data)
	o.total += int64(len(data))
	if len(o.head) < kept {
		o.head = append(o.head, data...)
	} else if o.tail = append(o.tail, data...); len(o.tail) > 2*kept {
		o.tail = o.tail[:copy(o.tail, o.tail[len(o.tail)-kept:])]
	}
}

func (o *output) save(data []byte) {
	if o.file != nil && o.saved < largestFile {
		n, _ := o.file.Write(data) // The note on the gap says how much was saved.
		o.saved += int64(n)
	}
}

func (o *output) close() {
	if o.file != nil {
		o.file.Close()
	}
}

// since returns what was printed from an offset on, a note if part of that is left out, and the offset of the end.
func (o *output) since(offset int64) (text, note string, end int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	head := o.head[min(offset, int64(len(o.head))):]
	rest := o.total - offset - int64(len(head))
	if rest <= kept {
		return string(head) + string(o.tail[len(o.tail)-int(rest):]), "", o.total
	}
	switch {
	case o.saved == o.total:
		note = fmt.Sprintf("The whole output is in %s.", o.file.Name())
	case o.saved > 0:
		note = fmt.Sprintf("The first %d MB of the output are in %s.", o.saved>>20, o.file.Name())
	}
	gap := fmt.Sprintf("\n[… %d bytes are left out here. %s]\n", rest-kept, note)
	return string(head) + gap + strings.ToValidUTF8(string(o.tail[len(o.tail)-kept:]), ""), note, o.total
}

// spills are the files that hold a session's latest long outputs.
type spills struct {
	dir   string
	mu    sync.Mutex
	names []string
}

// create returns nil if no file can be made.
func (s *spills) create() *os.File {
	file, err := os.CreateTemp(s.dir, "output-*.txt")
	if err != nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.names = append(s.names, file.Name()); len(s.names) > keptFiles {
		_ = os.Remove(s.names[0]) // The agent may have done so.
		s.names = s.names[1:]
	}
	return file
}

// readable leaves out escape codes, and of a line that was rewritten keeps the last state.
func readable(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(ansi.Strip(text)) {
		line = strings.TrimRight(line, "\r\n")
		lines.WriteString(line[strings.LastIndexByte(line, '\r')+1:])
		lines.WriteByte('\n')
	}
	return lines.String()
}
