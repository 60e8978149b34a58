package server

import (
	"reins/app/api"
	"reins/store"
)

const hitsPerPage = 50

func (s *server) addSearchMethods(m map[string]method) {
	query(m, api.Search, slow, func(_ *request, p api.SearchParams) (page api.SearchPage, err error) {
		if p.Thread != "" {
			if _, err := s.Store.Thread(p.Thread); err != nil {
				return page, err
			}
		}
		page.Hits, page.Next, err = s.Store.Search(store.SearchFilter{Text: p.Text, Project: p.Project, Thread: p.Thread, Cursor: p.Cursor}, hitsPerPage)
		return page, err
	})
}
