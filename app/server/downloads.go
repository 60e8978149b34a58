package server

import (
	"crypto/rand"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"time"

	"reins/app/api"
	"reins/thread"
)

// offer is a file that is written as it is fetched.
type offer struct {
	name  string
	write func(io.Writer) error
}

// offerDownload returns an address that serves a file once, within a minute. It needs no token, so a browser can stream it to disk.
func (s *server) offerDownload(name string, write func(io.Writer) error) api.Download {
	ticket := rand.Text()
	s.offers.Store(ticket, offer{name, write})
	time.AfterFunc(ticketLasts, func() { s.offers.Delete(ticket) })
	return api.Download{Name: name, Path: api.DownloadsPath + "/" + ticket}
}

func (s *server) serveDownload(w http.ResponseWriter, r *http.Request) {
	found, valid := s.offers.LoadAndDelete(r.PathValue("ticket"))
	if !valid {
		refuse(w, http.StatusNotFound, thread.Problemf(thread.ProblemNotFound, "This download has been used or has expired.").WithRemedy("Export again."))
		return
	}
	file := found.(offer)
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.name}))
	w.Header().Set("Cache-Control", "no-store")
	if err := file.write(w); err != nil {
		slog.Warn("serve a download", "error", err)
		panic(http.ErrAbortHandler) // Part of a file must not pass for the whole.
	}
}
