package store

import "reins/thread"

const selectRules = `SELECT json_object('id', id, 'project', project, 'thread', thread, 'action', action, 'kind', kind, 'pattern', pattern,
	'outside', json(iif(outside, 'true', 'false'))) FROM rules `

// Rules returns the rules of a project and of all its threads, or with no project the global ones.
func (s *Store) Rules(project string) ([]thread.Rule, error) {
	return all[thread.Rule](s, selectRules+"WHERE ifnull(project, '') = ? ORDER BY id", project)
}

// RulesFor returns the rules that hold in a thread.
func (s *Store) RulesFor(t thread.Thread) ([]thread.Rule, error) {
	return all[thread.Rule](s, selectRules+"WHERE ifnull(project, '') IN ('', ?) AND ifnull(thread, '') IN ('', ?) ORDER BY id", t.Project, t.ID)
}

// SaveRules adds the rules that are new. One with an ID replaces that rule.
func (s *Store) SaveRules(rules []thread.Rule) error {
	return s.write(true, func(t *tx) {
		for _, rule := range rules {
			t.exec("DELETE FROM rules WHERE id = ?", rule.ID)
			t.exec("INSERT OR IGNORE INTO rules VALUES (nullif(?, 0), nullif(?, ''), nullif(?, ''), ?, ?, ?, ?)",
				rule.ID, rule.Project, rule.Thread, rule.Action, rule.Kind, rule.Pattern, rule.Outside)
		}
	})
}

func (s *Store) DeleteRule(id int64) error {
	return s.change("DELETE FROM rules WHERE id = ?", id)
}
