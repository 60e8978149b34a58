package store

import (
	"bytes"
	"database/sql/driver"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
	"modernc.org/sqlite"
)

// SQL for an item's body, and for the whole of an item. A body is stale once its item no longer needs clipping.
const (
	itemBody  = "ifnull(inflate(item_bodies.deflated), item_bodies.data)"
	wholeItem = "iif(items.data ->> 'clipped', " + itemBody + ", items.data)"
)

func init() { sqlite.MustRegisterDeterministicScalarFunction("inflate", 1, inflate) }

// worthDeflating is the size from which JSON gets smaller by enough to pay for the work.
const worthDeflating = 256

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.DefaultCompression) // It fails only for an unknown level.
	return writer
}}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(bytes.NewReader(nil)) }}

// deflated returns the columns data and deflated for a text. SQL gets it back with ifnull(inflate(deflated), data).
func deflated(text string) (data string, packed any) {
	if len(text) < worthDeflating {
		return text, nil
	}
	var out bytes.Buffer
	writer := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(writer)
	writer.Reset(&out)
	_, _ = io.WriteString(writer, text) // A buffer takes all.
	_ = writer.Close()
	return "", out.Bytes()
}

func inflate(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	packed, present := args[0].([]byte)
	if !present {
		return nil, nil
	}
	reader := inflaters.Get().(io.ReadCloser)
	defer inflaters.Put(reader)
	if err := reader.(flate.Resetter).Reset(bytes.NewReader(packed), nil); err != nil {
		return nil, err
	}
	text, err := io.ReadAll(reader)
	return string(text), err
}
