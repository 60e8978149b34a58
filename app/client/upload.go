package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"

	"reins/app/api"
	"reins/thread"
)

// Import sends an exported thread to the server. The query is that of api.ImportsPath.
func (a Address) Import(ctx context.Context, file *os.File, query url.Values) (imported api.ImportedThread, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.URL+api.ImportsPath+"?"+query.Encode(), file)
	if err != nil {
		return imported, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && file != os.Stdin {
		request.ContentLength = info.Size() // By which one that is too large is refused at once.
	}
	request.Header = http.Header{"Authorization": {"Bearer " + a.Token}, api.ThreadHeader: {a.Thread}}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request) // No proxy is to see it.
	if err != nil {
		return imported, fmt.Errorf("the import broke off: %w. Run it again", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusOK {
		return imported, json.NewDecoder(response.Body).Decode(&imported)
	}
	problem := thread.Problemf(thread.ProblemInternal, "The server refused the import: %s.", response.Status)
	_ = json.NewDecoder(response.Body).Decode(problem) // Without its words there is still the status.
	return imported, problem
}
