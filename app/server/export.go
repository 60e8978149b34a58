package server

import (
	"errors"
	"io"
	"net/http"
	"os"

	"reins/app/api"
	"reins/app/export"
	"reins/thread"
)

func (s *server) exportThread(r *request, p api.ExportParams) (api.Download, error) {
	var t thread.Thread
	// Taking a snapshot saves what is still streaming.
	if err := s.Engine.Subscribe(p.Thread, func(snapshot *thread.Snapshot) { t = snapshot.Thread }); err != nil {
		return api.Download{}, err
	}
	exporter, err := s.Exporter(s.serving, p.Env)
	if err != nil {
		return api.Download{}, err
	}
	name, err := exporter.FileName(t, p.Format)
	if err != nil {
		return api.Download{}, err
	}
	return r.offerDownload(name, func(w io.Writer) error { return exporter.Write(s.serving, w, t.ID, p.Format) }), nil
}

func (s *server) importThread(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get(api.ThreadHeader) != "" {
		refuse(w, http.StatusForbidden, thread.AsProblem(forbidden("import a thread")))
	} else if imported, err := s.receive(r); err != nil {
		refuse(w, http.StatusUnprocessableEntity, thread.AsProblem(err))
	} else {
		writeJSON(w, http.StatusOK, imported)
	}
}

// receive keeps the upload on disk, where it can be checked before anything is saved.
func (s *server) receive(r *http.Request) (api.ImportedThread, error) {
	file, err := os.CreateTemp(string(s.Home), "import-*.json")
	if err != nil {
		return api.ImportedThread{}, err
	}
	defer func() { _ = errors.Join(file.Close(), os.Remove(file.Name())) }()
	_ = os.Remove(file.Name()) // Where an open file can be removed, not even a crash leaves it behind.
	if err := export.Spool(file, r, thread.LargestImport); err != nil {
		return api.ImportedThread{}, err
	}
	query := r.URL.Query()
	return s.Importer().Import(r.Context(), file, export.Options{Folder: query.Get("folder"), Copy: query.Has("copy")})
}
