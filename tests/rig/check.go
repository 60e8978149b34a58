package rig

import (
	"encoding/json"
	"reflect"
	"slices"

	"reins/thread"
)

// Want fails the test, which goes on, unless the condition holds.
func (r *Rig) Want(what string, holds bool) {
	r.t.Helper()
	if !holds {
		r.t.Errorf("want %s", what)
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
