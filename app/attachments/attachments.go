// Package attachments keeps the images and files of messages in the data folder.
package attachments

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"reins/backends/images"
	"reins/store"
	"reins/thread"
)

// unsentLasts is how long an upload is kept that no message or draft holds.
const unsentLasts = 24 * time.Hour

// Shelf holds each attachment in a folder of its own under Dir.
type Shelf struct {
	Dir   string
	Store *store.Store
}

var unsafeInName = thread.Pattern(`[^\p{L}\p{M}\p{N}._-]+`)

// Add keeps a file, for that thread or for a message to come. An image is checked, and scaled down if a model would refuse it.
func (s Shelf) Add(threadID, name string, content io.Reader) (thread.Attachment, error) {
	name = cmp.Or(thread.Headline(path.Base("/"+strings.ReplaceAll(name, `\`, "/")), 200), "file")
	data, err := io.ReadAll(io.LimitReader(content, thread.LargestAttachment+1))
	switch {
	case err != nil:
		return thread.Attachment{}, err
	case len(data) == 0:
		return thread.Attachment{}, thread.Invalidf("`%s` is empty.", name)
	case len(data) > thread.LargestAttachment:
		return thread.Attachment{}, thread.Invalidf("`%s` is larger than %s.", name, thread.Size(thread.LargestAttachment)).WithRemedy("Name its path in the message instead.")
	}
	attachment := thread.Attachment{ID: strings.ToLower(rand.Text()), Name: name, MediaType: http.DetectContentType(data)}
	file := strings.Trim(unsafeInName().ReplaceAllString(name, "_"), "._")
	file = cmp.Or(thread.Tail(file, 120), "file")
	if attachment.Image = images.Extensions[attachment.MediaType] != ""; attachment.Image {
		if data, attachment.MediaType, err = images.Fit(data, attachment.MediaType); err != nil {
			return thread.Attachment{}, thread.Invalidf("The image `%s` cannot be read: %v.", name, err).WithRemedy("Save it again, then attach it.")
		}
		file = strings.TrimSuffix(file, path.Ext(file)) + images.Extensions[attachment.MediaType]
	}
	attachment.Size, attachment.Path = int64(len(data)), filepath.Join(s.Dir, attachment.ID, file)
	if err := write(attachment.Path, data); err != nil {
		return thread.Attachment{}, err
	}
	return attachment, s.Store.SaveAttachment(attachment, threadID)
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// Claim ties uploads to the thread that they are sent in, and describes them.
func (s Shelf) Claim(threadID string, ids []string) (claimed []thread.Attachment, err error) {
	for _, id := range ids {
		attachment, err := s.Store.Attachment(id)
		if err == nil {
			err = s.Store.SaveAttachment(attachment, threadID)
		}
		if err != nil {
			return nil, err
		}
		claimed = append(claimed, attachment)
	}
	return claimed, nil
}

// Tidy deletes the attachments that nothing refers to.
func (s Shelf) Tidy() error {
	unused, err := s.Store.UnusedAttachments(time.Now().Add(-unsentLasts))
	for _, id := range unused {
		err = errors.Join(err, os.RemoveAll(filepath.Join(s.Dir, id)), s.Store.DeleteAttachment(id))
	}
	return err
}
