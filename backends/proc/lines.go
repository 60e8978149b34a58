package proc

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"iter"

	"reins/thread"
)

// Lines yields each non-blank line of stdout until the output ends. The caller may keep the bytes.
// A JSON object that is whole but for its newline counts as a line.
// One that is longer than thread.LongestLine ends the child, and Crash then tells of it.
func (p *Process) Lines() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		scanner := bufio.NewScanner(p)
		scanner.Buffer(make([]byte, 16<<10), thread.LongestLine+len("\n"))
		scanner.Split(newLineSplitter())
		for scanner.Scan() {
			if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 && !yield(bytes.Clone(line)) {
				return
			}
		}
		if errors.Is(scanner.Err(), bufio.ErrTooLong) {
			p.fault.CompareAndSwap(nil, thread.Invalidf("It wrote a line of more than %s.", thread.Size(thread.LongestLine)).
				WithRemedy("Send the next message to go on, and have it read less at a time."))
			p.Terminate()
		}
	}
}

// newLineSplitter looks at each byte a bounded number of times, though a pty delivers a long line in 4 KB reads.
func newLineSplitter() bufio.SplitFunc {
	var searched int
	var object nesting
	return func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if i := bytes.IndexByte(data[searched:], '\n'); i >= 0 {
			end = searched + i + 1
		} else if whole := bytes.HasSuffix(data, []byte("}")) && object.closesAtEnd(data) && json.Valid(data); end == 0 || !atEOF && !whole {
			searched = end
			return 0, nil, nil
		}
		searched, object = 0, nesting{}
		return end, data[:end], nil
	}
}

// nesting follows the braces of a JSON text as it grows.
type nesting struct {
	at, depth        int
	inString, closed bool
}

// closesAtEnd reports whether the text's first object ends with its last byte.
func (n *nesting) closesAtEnd(text []byte) bool {
	for ; n.at < len(text) && !n.closed; n.at++ {
		switch c := text[n.at]; {
		case c == '"':
			n.inString = !n.inString
		case c == '\\':
			n.at++
		case n.inString:
		case c == '{':
			n.depth++
		case c == '}':
			n.depth--
			n.closed = n.depth == 0
		}
	}
	return n.closed && n.at == len(text)
}
