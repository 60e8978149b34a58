//go:build linux

package soak

import (
	"slices"
	"strings"

	"reins/app/api"
)

// cutSockets cuts every link a few times, each at a random byte of a call, a reply or a change.
func (s *sitting) cutSockets() {
	links := []*link{s.desk.link, s.onlooker.link}
	if s.browser != nil {
		links = append(links, s.browser.link)
	}
	for range 3 {
		for _, l := range links {
			l.fuse.Store(1 + s.random.Int64N(1500))
		}
		seat := pick(s.random, s.seats)
		s.send(seat, s.compose(seat, "", false))
		s.await("each link to be cut", func() bool {
			// Every client hears of this.
			must(s, api.ThreadUpdate, api.UpdateParams{Thread: seat.thread, Pinned: new(!s.desk.view(seat.thread).Thread.Pinned)})
			return !slices.ContainsFunc(links, func(l *link) bool { return l.fuse.Load() > 0 })
		})
	}
}

// stallOnlooker stops reading for one client until more waits for it than the server keeps. The others must not notice.
func (s *sitting) stallOnlooker(lead *seat) {
	var before int
	s.onlooker.locked(func() { before = s.onlooker.snapshots })
	s.onlooker.flowing.Lock()
	m := s.send(lead, s.compose(lead, "", false))
	edit := api.QueueEditParams{Thread: lead.thread, Message: m.name}
	for i := range 28 {
		edit.Text = strings.Repeat("x", 512<<10+i)
		must(s, api.QueueEdit, edit)
	}
	edit.Text = m.name
	must(s, api.QueueEdit, edit)
	s.release()
	s.awaitRest()
	s.onlooker.flowing.Unlock()
	s.await("the stalled client to get a new snapshot", func() (renewed bool) {
		s.onlooker.locked(func() { renewed = s.onlooker.snapshots > before })
		return renewed
	})
}
