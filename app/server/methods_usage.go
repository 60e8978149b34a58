package server

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"reins/app/api"
	"reins/app/waterfall"
	"reins/store"
	"reins/thread"
)

const mostPeriods = 1000

func (s *server) addUsageMethods(m map[string]method) {
	query(m, api.UsageSum, slow, func(_ *request, p api.UsageParams) (api.UsageReport, error) {
		last := len(p.Edges) - 1
		if last < 1 || last > mostPeriods || p.Edges[0] < 0 || !slices.IsSorted(p.Edges) {
			return api.UsageReport{}, thread.Invalidf("`edges` must be 2 to %d times in ascending order, none before 1970.", mostPeriods+1)
		}
		filter := store.UsageFilter{Project: p.Project, Backend: p.Backend, Model: p.Model}
		periods, periodsErr := s.Store.UsageByPeriod(p.Edges, filter)
		shares, err := s.Store.UsageShares(p.Edges[0], p.Edges[last], filter)
		return api.UsageReport{Edges: p.Edges, Periods: periods, Shares: shares}, errors.Join(periodsErr, err)
	})
	query(m, api.UsageOverview, slow, func(*request, api.None) (api.UsageFacts, error) {
		since, sinceErr := s.Store.UsageSince()
		limits, err := s.Store.Limits()
		return api.UsageFacts{Since: since, Limits: limits}, errors.Join(sinceErr, err)
	})
	query(m, api.TurnWaterfall, slow, func(_ *request, p api.TurnRef) (waterfall.Waterfall, error) {
		turn, turnErr := s.Store.Turn(p.Thread, p.Turn)
		items, err := s.Store.TurnItems(p.Thread, p.Turn)
		return waterfall.Of(turn, items, time.Now().UnixMilli()), cmp.Or(turnErr, err)
	})
}
