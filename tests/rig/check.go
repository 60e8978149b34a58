package rig

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"reins/tests/model"
	"reins/thread"
)

// Want fails the test, which goes on, unless the condition holds.
func (r *Rig) Want(what string, holds bool) {
	r.t.Helper()
	if !holds {
		r.t.Errorf("want %s", what)
	}
}

// WantIn fails the test, which goes on, unless the text holds the part.
func (r *Rig) WantIn(what, text, part string) {
	r.t.Helper()
	if !strings.Contains(text, part) {
		r.t.Errorf("%s is %q, want %q in it", what, text, part)
	}
}

// Heard returns the last request that played a prompt.
func (r *Rig) Heard(prompt string) model.Request {
	r.t.Helper()
	requests := r.Model.Requests(prompt)
	if len(requests) == 0 {
		r.t.Fatalf("%s never reached the model", prompt)
	}
	return requests[len(requests)-1]
}

// WantHeard fails the test, which goes on, unless the request holds the text, or lacks it, as wanted.
func (r *Rig) WantHeard(request model.Request, text string, want bool) {
	r.t.Helper()
	if request.Has(text) != want {
		r.t.Errorf("the model heard %q: %t, want %t\nuser: %.500q\nresults: %.500q", text, !want, want, request.Texts(model.User), request.Texts(model.Result))
	}
}

// Equal fails the test, which goes on, unless the values are deeply equal.
func Equal[T any](r *Rig, what string, got, want T) {
	r.t.Helper()
	if !reflect.DeepEqual(got, want) {
		r.t.Errorf("%s: got %s, want %s", what, JSON(got), JSON(want))
	}
}

// Only returns the element of a list, which must have exactly one.
func Only[T any](r *Rig, what string, list []T) T {
	r.t.Helper()
	if len(list) != 1 {
		r.t.Fatalf("want one %s, got %d: %.2000s", what, len(list), JSON(list))
	}
	return list[0]
}

// Said is the condition that the agent has a message with just that text.
func Said(text string) func(View) bool {
	return func(v View) bool { return slices.Contains(v.Texts(thread.ItemAssistant), text) }
}

// JSON encodes plain data.
func JSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
