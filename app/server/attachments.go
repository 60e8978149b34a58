package server

import (
	"net/http"
	"os"
	"time"

	"reins/thread"
)

func (s *server) upload(w http.ResponseWriter, r *http.Request) {
	attachment, err := s.Attachments.Add("", r.URL.Query().Get("name"), r.Body)
	if err != nil {
		refuse(w, http.StatusUnprocessableEntity, thread.AsProblem(err))
		return
	}
	writeJSON(w, http.StatusOK, attachment)
}

// download gives only a checked image its own type, so that no file can become a page of ours.
func (s *server) download(w http.ResponseWriter, r *http.Request) {
	attachment, err := s.Store.Attachment(r.PathValue("id"))
	var file *os.File
	if err == nil {
		file, err = os.Open(attachment.Path)
	}
	if err != nil {
		refuse(w, http.StatusNotFound, thread.AsProblem(err))
		return
	}
	defer func() { _ = file.Close() }()
	w.Header().Set("Content-Type", "application/octet-stream")
	if attachment.Image {
		w.Header().Set("Content-Type", attachment.MediaType)
	}
	w.Header().Set("Cache-Control", "no-store")
	http.ServeContent(w, r, "", time.Time{}, file)
}
