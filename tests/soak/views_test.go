//go:build linux

package soak

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

// busy reports whether a thread has anything under way, or a queue that will go on by itself.
func busy(v rig.View) bool {
	state := v.State
	return v.Busy() || v.Thread.Status == thread.StatusWaiting || state.Stopping || len(state.Requests)+len(state.Tasks) > 0 ||
		len(state.Queue) > 0 && !state.QueuePaused || slices.ContainsFunc(v.Items, func(item thread.Item) bool { return item.Open() })
}

// fresh gives a new client to a function.
func (s *sitting) fresh(use func(context.Context, *client.Client) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience())
	defer cancel()
	c, err := client.Dial(ctx, s.Address)
	if err != nil {
		return err
	}
	defer c.Close()
	return use(ctx, c)
}

// load returns a thread as a new client finds it, with the last so many turns unfolded.
func (s *sitting) load(id string, unfolded int) (view rig.View, err error) {
	err = s.fresh(func(ctx context.Context, c *client.Client) error {
		if _, err := client.Call(ctx, c, api.ThreadSubscribe, api.ThreadRef{Thread: id}); err != nil {
			return err
		}
		snapshot := (<-c.Pushes()).Change.Snapshot
		for _, turn := range last(snapshot.Page.Turns, unfolded) {
			page, err := client.Call(ctx, c, api.ThreadItems, api.ItemsParams{Thread: id, Turn: turn.Number})
			if err != nil {
				return err
			}
			snapshot.Page.Items = append(snapshot.Page.Items, page.Items...)
		}
		return view.Apply(thread.Change{Snapshot: snapshot})
	})
	return view, err
}

// checkViews waits until each window, which has lived through the faults, agrees with a fresh load.
func (s *sitting) checkViews() {
	s.t.Helper()
	for _, seat := range s.seats {
		s.eventually("the open views of "+seat.Backend+" to equal a fresh load", func() string {
			visible, err := s.load(seat.thread, 0)
			whole, wholeErr := s.load(seat.thread, s.desk.view(seat.thread).LastTurn().Number-seat.compared+1)
			if err != nil || wholeErr != nil {
				return fmt.Sprint("it cannot be loaded: ", err, wholeErr)
			}
			return seat.difference(s.desk, visible, whole) + seat.difference(s.onlooker, visible, whole)
		})
		seat.compared = s.desk.view(seat.thread).LastTurn().Number
	}
	for _, w := range []*window{s.desk, s.onlooker} {
		w.locked(func() { s.Must(w.broken) })
	}
	s.eventually("the sidebar to equal a fresh load", s.sidebarDifference)
}

// difference describes what an open view lacks of the visible part, and what it has that is not in the whole.
func (seat *seat) difference(w *window, visible, whole rig.View) (text string) {
	has, shown, all := seat.rows(w.view(seat.thread)), seat.rows(visible), seat.rows(whole)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if has[key] != all[key] && shown[key]+has[key] != "" {
			text += fmt.Sprintf("\n%s\n open: %s\nfresh: %s", key, has[key], all[key])
		}
	}
	for key, row := range has {
		if all[key] == "" {
			text += fmt.Sprintf("\n%s\n open: %s\nfresh: none", key, row)
		}
	}
	return text
}

// rows leaves out the items that are folded in turns which have been compared.
func (seat *seat) rows(view rig.View) map[string]string {
	rows := map[string]string{"thread": rig.JSON(view.Thread), "state": rig.JSON(view.State)}
	for _, turn := range view.Turns {
		rows[fmt.Sprint("turn ", turn.Number)] = rig.JSON(turn)
	}
	for _, item := range view.Items {
		if item.Folds && item.Turn < seat.compared {
			continue
		}
		item.Clipped = item.Clipped && item.Call == nil // A call's raw event is saved without a change being sent.
		rows[fmt.Sprint("item ", item.Seq)] = rig.JSON(item)
	}
	return rows
}

// sidebarDifference compares the onlooker's rows, and those of a new client, with the threads themselves.
func (s *sitting) sidebarDifference() (text string) {
	var open map[string]thread.Thread
	if s.onlooker.locked(func() { open = maps.Clone(s.onlooker.sidebar) }); open == nil {
		return ""
	}
	err := s.fresh(func(ctx context.Context, c *client.Client) error {
		if _, err := client.Call(ctx, c, api.AppSubscribe, api.None{}); err != nil {
			return err
		}
		listed := (<-c.Pushes()).App.Snapshot.Threads
		for _, seat := range s.seats {
			if row := s.desk.view(seat.thread).Thread; open[row.ID] != row || !slices.Contains(listed, row) {
				text += fmt.Sprintf("\nthread: %s\n  open: %s\n fresh: %s", rig.JSON(row), rig.JSON(open[row.ID]), rig.JSON(listed))
			}
		}
		return nil
	})
	if err != nil {
		return err.Error()
	}
	return text
}
