package providers

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"reins/backends"
	"reins/thread"
)

// offerWaits is how long the pickers wait for the lists of endpoints that have no catalog.
const offerWaits = 300 * time.Millisecond

// Offer lists the models and says who pays for the default. With no provider it fails with ProblemSignedOut.
func (r *Registry) Offer(ctx context.Context, env []string) (info backends.Info, err error) {
	sources := r.sources(env)
	payer, err := first(sources)
	if err != nil {
		return info, err
	}
	sources = slices.DeleteFunc(sources, func(s source) bool { return s.problem != nil })
	info.Payers = map[string]thread.Account{}
	for _, s := range sources {
		info.Payers[s.Name] = s.account()
		r.list(s, false)
	}
	chosen, deadline := r.setUp.Load().DefaultModel, time.Now().Add(offerWaits)
	for _, s := range sources {
		list := r.list(s, false)
		if s.catalog().Models == nil {
			list.await(ctx, time.Until(deadline))
		}
		listed := list.models()
		go r.tellIfOther(list, listed)
		ids := s.offered(listed)
		if chosen == "" && s.Name == payer.Name {
			chosen = s.Name + "/" + s.usual(listed)
		}
		if id, own := strings.CutPrefix(chosen, s.Name+"/"); own {
			if info.Account = new(s.account()); id != "" && !slices.Contains(ids, id) {
				ids = slices.Insert(ids, 0, id)
			}
		}
		for _, id := range ids {
			model := s.describe(s.facts(id, find(listed, withID(id))))
			model.Default = model.ID == chosen
			info.Models = append(info.Models, model)
		}
	}
	if info.Models == nil {
		err = payer.trouble(r.list(payer, false))
	}
	return info, err
}

func (r *Registry) tellIfOther(list *listing, offered []facts) {
	if <-list.done; r.Changed != nil && !reflect.DeepEqual(list.models(), offered) {
		r.Changed()
	}
}

// offered names the models worth showing: the user's, the catalog's, then what else the endpoint has for chat.
func (s source) offered(listed []facts) (ids []string) {
	seen := map[string]bool{}
	add := func(id string) {
		if !seen[id] {
			ids, seen[id] = append(ids, id), true
		}
	}
	for _, model := range s.Models {
		add(model.ID)
	}
	for _, model := range s.catalog().Models {
		if s.Kind != openRouter || listed == nil || slices.ContainsFunc(listed, withID(model.ID)) {
			add(model.ID)
		}
	}
	// OpenAI and Google list all that they ever made.
	p, sift := patterns(), (s.Kind == openAI || s.Kind == gemini) && s.address.String() == s.kind.BaseURL
	for _, model := range listed {
		if !p.notChat.MatchString(model.ID) && (!sift || guess(model.ID).Window > 0 && !p.snapshot.MatchString(model.ID)) {
			add(model.ID)
		}
	}
	return ids
}

func (s source) describe(f facts) backends.Model {
	known, _ := s.cataloged(f.ID)
	notes := []string{s.Name}
	if f.Window >= 1_000_000 {
		notes = append(notes, fmt.Sprintf("%.2gM", float64(f.Window/100_000)/10))
	} else if f.Window > 0 {
		notes = append(notes, fmt.Sprintf("%dk", f.Window/1000))
	}
	switch {
	case f.Price == nil:
		notes = append(notes, "price unknown")
	case *f.Price == backends.Price{}:
		notes = append(notes, "free")
	default:
		notes = append(notes, fmt.Sprintf("$%.4g in, $%.4g out", f.Price.Input, f.Price.Output))
	}
	model := backends.Model{ID: s.Name + "/" + f.ID, Label: cmp.Or(known.Name, f.ID), Description: strings.Join(notes, " · "), Efforts: f.Efforts}
	if slices.Contains(f.Efforts, known.DefaultReasoningEffort) {
		model.DefaultEffort = known.DefaultReasoningEffort
	}
	return model
}
