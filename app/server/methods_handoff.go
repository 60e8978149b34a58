package server

import (
	"cmp"
	"strings"

	"reins/app/api"
	"reins/app/engine"
	"reins/store"
	"reins/thread"
)

func (s *server) addHandoffMethods(m map[string]method) {
	query(m, api.HandoffGet, slow, func(_ *request, p api.HandoffParams) (api.HandoffPreview, error) { return s.Handoff(s.serving, p) })
	command(m, api.HandoffEdit, once, func(_ *request, p api.HandoffEditParams) error {
		if len(p.Text) > thread.LongestMessage {
			return thread.Invalidf("The handoff is longer than %d MB.", thread.LongestMessage>>20)
		}
		return s.Engine.EditHandoff(p.Thread, p.Backend, &store.Edit{Text: strings.TrimSpace(p.Text), Covers: p.Covers})
	})
	command(m, api.HandoffReset, once, func(_ *request, p api.HandoffParams) error {
		return s.Engine.EditHandoff(p.Thread, p.Settings.Backend, nil)
	})
	command(m, api.ItemPin, once, func(_ *request, p api.PinParams) error { return s.Engine.Pin(p.Thread, p.Seq, p.Pinned) })
	command(m, api.ThreadRecover, once, func(_ *request, p api.RecoverParams) error {
		return s.returning(p.Thread, func() error {
			return s.Engine.Retry(p.Thread, engine.Again{Settings: *cmp.Or(p.Settings, &thread.Settings{}), Rebuild: p.Rebuild})
		})
	})
	command(m, api.ThreadResumeAt, once, func(_ *request, p api.ResumeAtParams) error { return s.Engine.ResumeAt(p.Thread, p.At) })
}
