package export

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"unicode/utf16"
	"unicode/utf8"

	"reins/thread"
)

// writeJSON writes one object, with a line for each turn, item and attachment.
func (s *source) writeJSON(out *bufio.Writer) error {
	row := s.row
	head, err := json.Marshal(header{
		Format: formatName, Version: formatVersion, Checklist: s.state.Checklist, Usage: s.state.Usage, Counts: s.counts,
		Thread: fileThread{row.ID, row.Title, row.ProjectFolder(), withoutMode(row.Settings), row.Pinned, row.Archived, row.CreatedAt, row.UpdatedAt},
	})
	if err != nil {
		return err
	}
	writeASCII(out, head[:len(head)-1])
	err = writeList(out, "turns", s.turns, s.fileTurn)
	var attached []thread.Attachment
	if err == nil {
		err = writeList(out, "items", s.seqs, func(seq int64) (fileItem, error) {
			item, err := s.item(seq)
			settleItem(&item)
			written := fileItem{Item: item}
			for _, attachment := range item.Attachments {
				attached = append(attached, attachment)
				written.Attachments = append(written.Attachments, len(attached))
			}
			return written, err
		})
	}
	if err == nil {
		err = writeList(out, "attachments", attached, s.fileAttachment)
	}
	fmt.Fprintln(out, "}")
	return err
}

func (s *source) fileTurn(turn thread.Turn) (_ fileTurn, err error) {
	if turn.Status == thread.TurnRunning {
		var folded []int64
		folded, err = s.db.Folded(s.id, turn.Number)
		turn.Folded = len(folded)
	}
	settleTurn(&turn, s.lastHeard)
	return fileTurn{turn, withoutMode(turn.Settings)}, err
}

func (s *source) fileAttachment(attachment thread.Attachment) (fileAttachment, error) {
	written := fileAttachment{Name: attachment.Name, MediaType: attachment.MediaType}
	stored, err := s.db.Attachment(attachment.ID)
	if err == nil {
		written.Data, err = os.ReadFile(stored.Path)
	}
	if written.Missing = errors.Is(err, fs.ErrNotExist) || thread.IsProblem(err, thread.ProblemNotFound); written.Missing {
		return written, nil
	}
	if !attachment.Image {
		written.Data = []byte(s.keys.replace(s.keys.learn(string(written.Data))))
	}
	written.SHA256 = digest(written.Data)
	return written, err
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func writeList[From, To any](out *bufio.Writer, name string, list []From, convert func(From) (To, error)) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	fmt.Fprintf(out, ",\n%q:[", name)
	separator := "\n"
	for _, from := range list {
		value, err := convert(from)
		if line.Reset(); err == nil {
			err = encoder.Encode(value)
		}
		if err == nil {
			_, err = out.WriteString(separator)
		}
		if err != nil {
			return err
		}
		writeASCII(out, line.Bytes()[:line.Len()-1])
		separator = ",\n"
	}
	fmt.Fprint(out, "\n]")
	return nil
}

// writeASCII spells out all other characters of a JSON text, so that no terminal obeys one and no shell's code page changes one.
func writeASCII(out *bufio.Writer, text []byte) {
	for len(text) > 0 {
		plain := 0
		for plain < len(text) && text[plain] < 0x7f {
			plain++
		}
		_, _ = out.Write(text[:plain]) // The writer keeps its error.
		r, size := utf8.DecodeRune(text[plain:])
		if text = text[plain+size:]; size > 0 {
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(out, `\u%04x`, unit)
			}
		}
	}
}
