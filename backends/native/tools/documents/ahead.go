package documents

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"reins/thread"
)

// So many files, or bytes of them, are extracted ahead of the one that is being written to the index.
const (
	filesAhead = 64
	bytesAhead = 4 << 20
)

// extraction is a file's text in the making. Its passages and skipped are set once done is closed.
type extraction struct {
	path     string
	info     fs.FileInfo
	done     chan struct{}
	passages []Passage
	skipped  string
}

// begin extracts a file in the background, and writes the oldest ones while there are too many.
func (u *update) begin(ctx context.Context, root *os.Root, path string, info fs.FileInfo) {
	e := &extraction{path: path, info: info, done: make(chan struct{}), skipped: skipUnreadable}
	u.ahead, u.aheadBytes = append(u.ahead, e), u.aheadBytes+info.Size()
	go func() {
		defer close(e.done)
		u.workers <- struct{}{}
		defer func() { <-u.workers }()
		name, _ := filepath.Rel(root.Name(), path) // The walk began there.
		// After a panic the file counts as unreadable.
		_ = thread.Safely(func() error {
			e.passages, e.skipped = u.extract(ctx, root, name, info)
			return nil
		})
	}()
	for len(u.ahead) > filesAhead || len(u.ahead) > 1 && u.aheadBytes > bytesAhead {
		u.writeOldest(ctx)
	}
}

func (u *update) writeOldest(ctx context.Context) {
	e := u.ahead[0]
	u.ahead[0], u.ahead, u.aheadBytes = nil, u.ahead[1:], u.aheadBytes-e.info.Size()
	if <-e.done; ctx.Err() != nil {
		return
	}
	if file, known := u.known[e.path]; known {
		u.remove(file.id)
	}
	u.add(e.path, e.info, e.skipped, e.passages)
	u.count(e.skipped)
}
