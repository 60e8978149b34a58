package main

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reins/app/api"
	"reins/tests/rig"
)

func million(t *trial) {
	full, empty := rig.New(t), rig.New(t)
	database, err := filepath.Abs(filepath.Join(*seeded, "reins.db"))
	if err == nil {
		_, err = os.Stat(database)
	}
	full.Must(err)
	full.Must(os.Symlink(database, filepath.Join(full.ReinsHome, "reins.db")))

	ours, theirs := inTurns(func() startUp { return start(t, full) }, func() startUp { return start(t, empty) })
	page, sidebar := func(s startUp) float64 { return s.page }, func(s startUp) float64 { return s.sidebar }
	row{"A million items: start to first HTTP 200", "ms", each(ours, page), "an empty store", each(theirs, page), target{Within: 1.5}}.print()
	row{"A million items: start to the sidebar's threads", "ms", each(ours, sidebar), "an empty store", each(theirs, sidebar), target{Within: 1.5}}.print()

	full.Serve()
	slowest(t, full, "ledger filters", filters(), list)
	slowest(t, full, "ledger charts", filters(), chart)
	slowest(t, full, "searches", searches, search)
}

// startUp holds the milliseconds until the page is served, and until a client has its first snapshot.
type startUp struct{ page, sidebar float64 }

func start(t *trial, r *rig.Rig) (took startUp) {
	began := time.Now()
	r.Serve()
	defer r.Stop()
	response, err := http.Get(r.Address.URL)
	r.Must(err)
	took.page = ms(time.Since(began))
	if r.Must(response.Body.Close()); response.StatusCode != http.StatusOK {
		t.Fatal("the page was answered with ", response.Status)
	}
	rig.Call(r, api.AppSubscribe, api.None{})
	took.sidebar = ms(time.Since(began))
	return took
}

// slowest reports the query with the longest median time, and logs each. Only one named absent or none may find nothing.
func slowest[Q any](t *trial, r *rig.Rig, kind string, queries map[string]Q, ask func(*rig.Rig, Q) (found int)) {
	var worst []float64
	for _, name := range slices.Sorted(maps.Keys(queries)) {
		var times []float64
		found := 0
		for range *repeats {
			began := time.Now()
			found = ask(r, queries[name])
			times = append(times, ms(time.Since(began)))
		}
		t.Logf("%-15s %-26s %5.1f ms, at first %5.1f; found %d", kind, name, median(times), times[0], found)
		if found == 0 && !strings.HasSuffix(name, "absent") && !strings.HasSuffix(name, "none") {
			t.Errorf("%s found nothing", name)
		}
		if worst == nil || median(times) > median(worst) {
			worst = times
		}
	}
	row{Work: fmt.Sprintf("A million items: the slowest of %d %s", len(queries), kind), Unit: "ms", Ours: worst, Target: target{Under: 50}}.print()
}
