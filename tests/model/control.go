package model

import (
	"encoding/json"
	"net/http"
	"strconv"
)

// ControlURL is the base of the HTTP API by which a test in another process drives the model.
func (m *Model) ControlURL() string { return m.URL + "/control" }

func (m *Model) routeControl(mux *http.ServeMux) {
	mux.HandleFunc("POST /control/scripts", m.postScript)
	mux.HandleFunc("GET /control/gates/{name}", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-m.Gate(r.PathValue("name")).Reached():
			writeJSON(w, http.StatusOK, object{})
		case <-r.Context().Done():
		}
	})
	mux.HandleFunc("POST /control/gates/{name}/release", func(w http.ResponseWriter, r *http.Request) {
		m.Gate(r.PathValue("name")).Release()
		writeJSON(w, http.StatusOK, object{})
	})
	mux.HandleFunc("GET /control/clocks/{name}", func(w http.ResponseWriter, r *http.Request) {
		writeJSON(w, http.StatusOK, m.clocks.read(r.PathValue("name")))
	})
	mux.HandleFunc("GET /control/requests", func(w http.ResponseWriter, r *http.Request) {
		writeJSON(w, http.StatusOK, m.listRequests(r))
	})
	mux.HandleFunc("GET /control/tally", func(w http.ResponseWriter, _ *http.Request) {
		tally := map[Purpose]int{}
		for _, request := range m.Requests("") {
			if request.Declined != "" {
				request.Purpose = "declined"
			}
			tally[request.Purpose]++
		}
		writeJSON(w, http.StatusOK, tally)
	})
	mux.HandleFunc("GET /control/refusals", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, append([]string{}, m.Refusals()...))
	})
}

type listedRequest struct {
	Request
	Body string `json:"body,omitempty"`
}

func (m *Model) listRequests(r *http.Request) []listedRequest {
	requests := m.Requests(r.FormValue("marker"))
	if last, err := strconv.Atoi(r.FormValue("last")); err == nil && last > 0 {
		requests = requests[max(0, len(requests)-last):]
	}
	listed := make([]listedRequest, len(requests))
	for i, request := range requests {
		if listed[i].Request = request; r.Form.Has("bodies") {
			listed[i].Body = request.Body()
		}
	}
	return listed
}

func (m *Model) postScript(w http.ResponseWriter, r *http.Request) {
	var script Script
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&script)
	if err == nil {
		script.Marker, err = m.Register(script)
	}
	if err != nil {
		writeJSON(w, http.StatusBadRequest, object{"error": err.Error()})
		return
	}
	writeJSON(w, http.StatusOK, object{"marker": script.Marker})
}
