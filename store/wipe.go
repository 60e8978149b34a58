package store

import (
	"context"
	"encoding/binary"
	"slices"
)

// secure_delete zeroes a row where it lies, but when SQLite moved it there it may have left a copy in the unused middle of another page.
// VACUUM would drop those, but stops every write for as long as it takes to copy the database.
// The layout of a page is that of https://www.sqlite.org/fileformat2.html, which SQLite has promised to keep.
const (
	pageSize = 4096
	// pointerMapEvery is the distance between the pages of the pointer map, from page 2 on.
	pointerMapEvery = pageSize/5 + 1
	// mostPages keeps the page number that begins an overflow or free-list page from looking like a b-tree's first byte.
	mostPages = 1 << 25
)

// headerSizes is by a page's first byte, for the kinds of b-tree page that hold rows or keys.
var headerSizes = map[byte]int{0x02: 12, 0x0a: 8, 0x0d: 8}

// wipeGaps zeroes the unused middle of every page.
func (s *Store) wipeGaps(ctx context.Context) error {
	next := int64(3)
	return s.inSlices(ctx, func(t *tx) bool {
		count := t.number("PRAGMA page_count")
		for last := min(next+31, count); next <= last && t.err == nil && count < mostPages; next++ {
			var page []byte
			t.err = s.writer.QueryRowContext(context.Background(), "SELECT data FROM sqlite_dbpage WHERE pgno = ?", next).Scan(&page)
			if gap := gapOf(next, page); slices.ContainsFunc(gap, func(b byte) bool { return b != 0 }) {
				clear(gap)
				t.exec("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page, next)
			}
		}
		return next <= count && count < mostPages
	})
}

// gapOf returns what lies between a b-tree page's cell pointers and its cells, and nothing for any other page.
func gapOf(number int64, page []byte) []byte {
	if len(page) != pageSize || (number-2)%pointerMapEvery == 0 || headerSizes[page[0]] == 0 {
		return nil
	}
	start, end := headerSizes[page[0]]+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if start > end || end > pageSize {
		return nil
	}
	return page[start:end]
}
