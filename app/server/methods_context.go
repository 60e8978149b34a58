package server

import (
	"reins/app/api"
	"reins/backends"
)

func (s *server) addContextMethods(m map[string]method) {
	query(m, api.ContextView, slow, func(_ *request, p api.StepRef) (backends.ContextView, error) { return s.ContextView(p) })
	query(m, api.ContextText, slow, func(_ *request, p api.PartRef) (string, error) { return s.ContextText(p) })
	query(m, api.ContextRequest, slow, func(_ *request, p api.StepRef) (string, error) { return s.ContextRequest(p) })
}
