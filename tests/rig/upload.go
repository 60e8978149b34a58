package rig

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/http"

	"reins/app/api"
	"reins/thread"
)

// Upload adds an attachment and returns its id.
func (r *Rig) Upload(name string, data []byte) string { return r.Attach(name, data).ID }

// Attach is Upload for a test that needs more than the id.
func (r *Rig) Attach(name string, data []byte) (attachment thread.Attachment) {
	request, err := http.NewRequestWithContext(r.Context(), http.MethodPost, r.Address.URL+api.AttachmentsPath+"?name="+name, bytes.NewReader(data))
	r.Must(err)
	request.Header.Set("Authorization", "Bearer "+r.Address.Token)
	response, err := http.DefaultClient.Do(request)
	r.Must(err)
	defer func() { _ = response.Body.Close() }()
	Equal(r, "upload status", response.StatusCode, http.StatusOK)
	r.Must(json.NewDecoder(response.Body).Decode(&attachment))
	return attachment
}

// PNG is a black picture of that size.
func PNG(width, height int) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height))) // A buffer takes all.
	return data.Bytes()
}
