package documents

import (
	"cmp"
	"context"
	"database/sql"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"reins/backends/paths"
)

// Why a file is skipped, in words that follow a number.
const (
	skipSecret     = "that may hold secrets"
	skipLink       = "links"
	skipBinary     = "not text"
	skipLarge      = "too large"
	skipUnreadable = "unreadable"
	skipNoReader   = "PDF, as pdftotext is not installed"
	skipNoText     = "PDF without readable text"
)

// batch is how many bytes of files are committed together, and so the most work that a stop loses.
const batch = 16 << 20

type record struct {
	id, size, changed int64
	skipped           string
}

// recorded returns what the index has in those folders.
func recorded(db *sql.DB, folders []string) (map[string]record, error) {
	files := map[string]record{}
	for _, folder := range folders {
		stem := strings.TrimSuffix(folder, string(filepath.Separator))
		bounds := []any{stem + string(filepath.Separator), stem + string(filepath.Separator+1)}
		err := each(db, "SELECT path, id, size, changed, skipped FROM files WHERE path >= ? AND path < ?", bounds, func(scan scanner) (bool, error) {
			var path string
			var r record
			err := scan(&path, &r.id, &r.size, &r.changed, &r.skipped)
			files[path] = r
			return true, err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// InPlace reports whether a named folder is there, and no link has come to lead its path elsewhere.
func InPlace(folder string) bool { return paths.IsDir(folder) && paths.Real(folder) == folder }

// update is one pass over the folders of a query.
type update struct {
	writer
	extractor
	closed string
	known  map[string]record
	seen   map[string]bool
	found  *Found
	// pending counts the bytes since the last commit.
	pending int64
	// ahead are the files that are yet to be written, oldest first, and workers holds a token for each that is being extracted.
	ahead      []*extraction
	aheadBytes int64
	workers    chan struct{}
}

func (x *Index) update(ctx context.Context, db *sql.DB, query Query, found *Found) (err error) {
	u := update{writer: writer{db: db}, extractor: extractor{PDFReader(query.Env), query.Env, query.Redactor}, closed: x.closed, seen: map[string]bool{}, found: found}
	u.workers = make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))
	if u.known, err = recorded(db, query.Folders); err != nil {
		return err
	}
	for _, folder := range query.Folders {
		u.exec("INSERT OR IGNORE INTO folders VALUES (?)", folder)
		if !InPlace(folder) || !u.walk(ctx, folder) {
			found.Missing = append(found.Missing, folder)
		}
	}
	for path, file := range u.known {
		if !u.seen[path] && ctx.Err() == nil {
			u.remove(file.id)
		}
	}
	return cmp.Or(u.commit(), ctx.Err())
}

// walk follows no link, and its root keeps one that is made meanwhile from leading out. It reports whether the folder opens.
func (u *update) walk(ctx context.Context, folder string) bool {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return false
	}
	defer root.Close()
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != folder && (strings.HasPrefix(filepath.Base(path), ".") || filepath.Base(path) == "node_modules")
		switch {
		case ctx.Err() != nil || u.err != nil:
			return fs.SkipAll
		case err != nil:
			u.found.Skipped[skipUnreadable]++
		case entry.IsDir() && (hidden || paths.Within(u.closed, path)):
			return fs.SkipDir
		case entry.IsDir() || u.seen[path]:
		case paths.Secret(path):
			u.found.Skipped[skipSecret]++
		case hidden:
		case entry.Type()&fs.ModeSymlink != 0:
			u.found.Skipped[skipLink]++
		default:
			u.visit(ctx, root, path, entry)
		}
		return nil
	})
	for len(u.ahead) > 0 {
		u.writeOldest(ctx)
	}
	return true
}

func (u *update) visit(ctx context.Context, root *os.Root, path string, entry fs.DirEntry) {
	info, err := entry.Info()
	if err != nil {
		return
	}
	file, known := u.known[path]
	u.seen[path] = true
	// What kept a file from being read can pass without a change to it.
	if !known || file.size != info.Size() || file.changed != info.ModTime().UnixNano() || file.skipped == skipUnreadable || file.skipped == skipNoReader && u.pdftotext != "" {
		u.begin(ctx, root, path, info)
	} else {
		u.count(file.skipped)
	}
}

func (u *update) count(skipped string) {
	if skipped == "" {
		u.found.Files++
	} else {
		u.found.Skipped[skipped]++
	}
}

func (u *update) add(path string, info fs.FileInfo, skipped string, passages []Passage) {
	file := u.exec("INSERT INTO files (path, size, changed, skipped) VALUES (?, ?, ?, ?)", path, info.Size(), info.ModTime().UnixNano(), skipped)
	name := filepath.Base(path) + "\n" // It is found with the first passage.
	for _, p := range passages {
		id := u.exec("INSERT INTO passages (file, page, line, text) VALUES (?, ?, ?, ?)", file, p.Page, p.Line, p.Text)
		u.exec("INSERT INTO words (rowid, text) VALUES (?, ?)", id, spaced(name+p.Text))
		name, u.pending = "", u.pending+int64(len(p.Text))
	}
	if u.pending > batch {
		u.pending, _ = 0, u.commit() // The writer keeps the error.
	}
}
