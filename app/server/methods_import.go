package server

import (
	"reins/app/api"
	"reins/app/config"
)

func (s *server) addImportMethods(m map[string]method) {
	command(m, api.HistoryOfferDismiss, plain, func(*request, api.None) error { return s.endImportOffer() })
	query(m, api.HistoryOffer, slow, func(*request, api.None) ([]api.ImportOffer, error) {
		if settings, err := s.Home.Settings(); err != nil || settings.ImportOffered {
			return []api.ImportOffer{}, err
		}
		return s.Imports.Offers()
	})
	query(m, api.HistoryImport, once, func(*request, api.None) (api.ImportReport, error) {
		if err := s.endImportOffer(); err != nil {
			return api.ImportReport{}, err
		}
		return s.Imports.Start(s.Context), nil
	})
	query(m, api.HistoryImportStatus, plain, func(*request, api.None) (api.ImportReport, error) { return s.Imports.Report(), nil })
	command(m, api.HistoryImportCancel, once, func(*request, api.None) error {
		s.Imports.Cancel()
		return nil
	})

	command(m, api.ThreadLeave, once|slow, func(_ *request, p api.ThreadRef) error { return s.Imports.Leave(p.Thread) })
	command(m, api.ThreadReturn, once|slow, func(_ *request, p api.ThreadRef) error { return s.Imports.Return(s.serving, p.Thread) })
	command(m, api.ThreadCatchUp, slow, func(_ *request, p api.ThreadRef) error {
		_, err := s.Imports.CatchUp(s.serving, p.Thread)
		return err
	})
}

func (s *server) endImportOffer() error {
	if settings, err := s.Home.Settings(); err != nil || settings.ImportOffered {
		return err
	}
	return s.Home.Update(func(settings *config.Settings) { settings.ImportOffered = true })
}

// returning takes in the turns of a thread that is away before a step begins one of ours.
func (s *server) returning(id string, step func() error) error {
	if err := s.Imports.Return(s.serving, id); err != nil {
		return err
	}
	return step()
}
