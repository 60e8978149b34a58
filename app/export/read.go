package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"reins/backends/usertext"
	"reins/thread"
)

// file is an export on disk. Its fields may come in any order, so each list is read from where it begins.
type file struct {
	header
	content io.ReaderAt
	// lists holds the offset of each list's bracket.
	lists map[string]int64
}

func damaged(format string, args ...any) error {
	return thread.Invalidf("The export is damaged: %s.", fmt.Sprintf(format, args...)).WithRemedy("Nothing was imported. Export the thread again.")
}

func foreign(why string) error {
	return thread.Invalidf("This is not a thread that Reins exported as JSON: %s.", why).WithRemedy("Make one with `reins export ID --format json`.")
}

func decoderAt(content io.ReaderAt, offset int64) *json.Decoder {
	return boundedDecoder(io.NewSectionReader(content, offset, math.MaxInt64), thread.LongestLine)
}

// open reads the header, and knows afterwards that all the rest is JSON.
func open(content io.ReaderAt) (*file, error) {
	f := &file{content: content, lists: map[string]int64{}}
	decoder := decoderAt(content, 0)
	switch first, err := decoder.Token(); {
	case errors.Is(err, io.EOF):
		return nil, foreign("it is empty")
	case first != json.Delim('{'):
		return nil, foreign("it is not a JSON object")
	}
	fields, scanErr := f.scan(decoder)
	var name string
	if _ = json.Unmarshal(fields["format"], &name); name != formatName && (scanErr == nil || name != "") {
		return nil, foreign("its `format` is not `" + formatName + "`")
	}
	if _ = json.Unmarshal(fields["version"], &f.Version); f.Version > formatVersion {
		return nil, thread.Invalidf("The export is from a newer Reins (format %d; this one reads up to %d).", f.Version, formatVersion).WithRemedy("Upgrade Reins.")
	}
	switch {
	case errors.Is(scanErr, io.EOF) || errors.Is(scanErr, io.ErrUnexpectedEOF):
		return nil, damaged("it is cut short")
	case scanErr != nil:
		read, _ := io.ReadAll(io.NewSectionReader(content, 0, decoder.InputOffset())) // It has been read once.
		return nil, damaged("in or after line %d, %v", usertext.Line(string(read), len(read)), scanErr)
	case f.Version < 1:
		return nil, damaged("its `version` is not a whole number from 1 up")
	}
	head, err := json.Marshal(fields)
	if err == nil {
		err = decode(head, &f.header)
	}
	if err != nil {
		return nil, damaged("%v", err)
	}
	return f, nil
}

// scan returns the fields that are not lists, and notes where those begin.
func (f *file) scan(decoder *json.Decoder) (map[string]json.RawMessage, error) {
	fields := map[string]json.RawMessage{}
	for decoder.More() {
		key, err := decoder.Token()
		name, _ := key.(string)
		var value json.RawMessage
		switch _, seen := fields[name]; {
		case err != nil:
		case seen:
			err = fmt.Errorf("`%s` comes twice", name)
		case name == "turns" || name == "items" || name == "attachments":
			err = f.skipList(decoder, name)
		default:
			err = decoder.Decode(&value)
		}
		if err != nil {
			return fields, err
		}
		fields[name] = value
	}
	if _, err := decoder.Token(); err != nil {
		return fields, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fields, errors.New("more follows the end of the thread")
	}
	return fields, nil
}

func (f *file) skipList(decoder *json.Decoder, name string) error {
	if bracket, err := decoder.Token(); err != nil {
		return err
	} else if bracket != json.Delim('[') {
		return fmt.Errorf("`%s` is not a list", name)
	}
	f.lists[name] = decoder.InputOffset() - 1
	for value := new(json.RawMessage); decoder.More(); {
		if err := decoder.Decode(value); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// decode refuses the bytes that the decoder would replace without a word.
func decode(data []byte, into any) error {
	if !utf8.Valid(data) {
		return errors.New("it holds bytes that are not UTF-8")
	}
	err := json.Unmarshal(data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("`%s` cannot be a JSON %s", cmp.Or(strings.TrimPrefix(strings.TrimPrefix(wrong.Field, "Item."), "Turn."), "it"), wrong.Value)
	}
	return err
}

// each gives visit the entries of a list, which must have so many. Any error but a problem is the entry's fault.
func each[T any](f *file, name string, want int, visit func(T) error) error {
	offset, present := f.lists[name]
	if !present {
		return damaged("it has no `%s`", name)
	}
	decoder := decoderAt(f.content, offset)
	if _, err := decoder.Token(); err != nil {
		return err
	}
	count := 0
	for data := new(json.RawMessage); decoder.More(); {
		if err := decoder.Decode(data); err != nil {
			return err
		}
		count++
		var entry T
		err := decode(*data, &entry)
		if err == nil {
			err = visit(entry)
		}
		if problem, ok := errors.AsType[*thread.Problem](err); ok {
			return problem
		} else if err != nil {
			return damaged("in entry %d of `%s`, %v", count, name, err)
		}
	}
	if count != want {
		return damaged("it has %d %s, but its `counts` say %d", count, name, want)
	}
	return nil
}
