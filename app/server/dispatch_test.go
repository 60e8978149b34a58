package server

import (
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/hub"
)

func TestAPanicFailsOnlyItsCall(t *testing.T) {
	for _, how := range []manner{plain, once, slow, once | slow} {
		c := &connection{server: &server{methods: map[string]method{}, clients: &attendance{}}, peer: new(hub.Hub).Join()}
		command(c.methods, "faulty", how, func(*request, api.None) error { panic("planted") })
		for range 2 {
			c.dispatch(api.Call{ID: "1", Method: "faulty"})
			c.tasks.Wait()
			if frames, _ := c.peer.Take(); len(frames) != 1 || !strings.Contains(string(frames[0]), "a fault in Reins: planted") {
				t.Errorf("manner %d replied %s", how, frames)
			}
		}
	}
}
