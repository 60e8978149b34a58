// Command bench takes the command-line and server rows of `make bench`, on Linux. It prints each row's samples as a line of JSON.
//
//	go run ./tests/bench [-rows REGEXP] [-repeats N] [-million DIR]
//
// Reins and the peer take turns on one stage with one scripted model, and each run is checked for having done its work.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"regexp"
	"slices"
	"time"
)

var (
	only    = flag.String("rows", "", "a regular expression for the workloads to run: run, cold, wrapped, late, million, storage")
	repeats = flag.Int("repeats", 5, "how many samples a row has")
	seeded  = flag.String("million", "build/bin/million", "the folder of a reins.db from `go run ./tests/seed -items 1000000`")
)

var workloads = []struct {
	name string
	run  func(*trial)
}{{"run", builtIn}, {"cold", cold}, {"wrapped", wrapped}, {"late", lateStep}, {"million", million}, {"storage", storage}}

func main() {
	log.SetFlags(0)
	_ = flag.Set("patience", "10m") // It is the rig's, and must outlast a thousand steps on a slow machine.
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	if err != nil || *repeats < 1 {
		log.Fatal("-rows takes a regular expression, and -repeats a number from 1")
	}
	sound := true
	for _, workload := range workloads {
		if wanted.MatchString(workload.name) {
			log.Println("Running", workload.name)
			sound = attempt(workload.run) && sound
		}
	}
	if !sound {
		os.Exit(1)
	}
}

// row is a line of the table. Lower is better.
type row struct {
	Work    string    `json:"work"`
	Unit    string    `json:"unit"`
	Ours    []float64 `json:"ours"`
	Against string    `json:"against,omitempty"`
	Theirs  []float64 `json:"theirs,omitempty"`
	Target  target    `json:"target,omitzero"`
}

// target has at most one field set.
type target struct {
	// Times is the least of theirs/ours, and Within the most of ours/theirs.
	Times  float64 `json:"times,omitempty"`
	Within float64 `json:"within,omitempty"`
	// Under is the most of ours, and Over the most of ours-theirs.
	Under float64 `json:"under,omitempty"`
	Over  float64 `json:"over,omitempty"`
}

func (r row) print() {
	if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
		log.Print(err)
	}
}

// inTurns samples both sides alternately, after a round that warms their caches.
func inTurns[T any](ours, theirs func() T) (ourSamples, theirSamples []T) {
	for range 1 + *repeats {
		ourSamples, theirSamples = append(ourSamples, ours()), append(theirSamples, theirs())
	}
	return ourSamples[1:], theirSamples[1:]
}

func each[T any](samples []T, figure func(T) float64) (figures []float64) {
	for _, sample := range samples {
		figures = append(figures, figure(sample))
	}
	return figures
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }
