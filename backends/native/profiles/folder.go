package profiles

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"reins/backends/native/llm"
	"reins/backends/native/shelf"
	"reins/backends/usertext"
	"reins/thread"
)

// Default is the profile of a model that no other one claims.
const Default = "default"

// longest bounds a file.
const longest = 64 << 10

//go:embed shipped
var shippedFiles embed.FS

var shipped = sync.OnceValue(func() map[string]*Profile {
	all := map[string]*Profile{}
	entries, _ := shippedFiles.ReadDir("shipped") // They are compiled in.
	for _, entry := range entries {
		text, _ := shippedFiles.ReadFile("shipped/" + entry.Name())
		name := strings.TrimSuffix(entry.Name(), ".md")
		all[name] = parse(shelf.File{Name: name, Text: usertext.Plain(string(text))})
	}
	return all
})

// Shipped reports whether Reins comes with a profile of that name.
func Shipped(name string) bool { return shipped()[name] != nil }

// Folder holds the user's own profiles. It need not exist.
type Folder string

func (f Folder) files() shelf.Shelf { return shelf.Shelf{Dir: string(f), Longest: longest} }

// Set is all profiles: the user's by name, then the shipped ones that those do not replace.
type Set []*Profile

// Load reads the folder as it is now.
func (f Folder) Load() (set Set, err error) {
	files, err := f.files().List()
	for _, file := range files {
		set = append(set, parse(file))
	}
	for _, name := range slices.Sorted(maps.Keys(shipped())) {
		if set.named(name) == nil {
			set = append(set, shipped()[name])
		}
	}
	return set, err
}

// Save makes a change to the user's profiles, unless it would leave an unsound one.
func (f Folder) Save(change shelf.Change) error {
	if change.Text != nil {
		if err := parse(shelf.File{Name: change.Name, Text: usertext.Plain(*change.Text)}).Problem; err != nil {
			return thread.AsProblem(err).WithRemedy("Correct it, and save again.")
		}
	}
	return f.files().Apply(change)
}

func (s Set) named(name string) *Profile {
	if i := slices.IndexFunc(s, func(p *Profile) bool { return p.Name == name }); i >= 0 {
		return s[i]
	}
	return nil
}

// Choose returns the profile of that name, or for "" the first that claims the model.
func (s Set) Choose(name string, model llm.Model, local bool) (*Profile, error) {
	for _, p := range s {
		claims := p
		if p.Problem != nil { // The one that it replaces must not take over unnoticed.
			claims = cmp.Or(shipped()[p.Name], p)
		}
		if name == "" && claims.fits(model, local) {
			name = p.Name
		}
	}
	if p := s.named(cmp.Or(name, Default)); p != nil {
		return p, p.Problem
	}
	var names []string
	for _, p := range s {
		names = append(names, p.Name)
	}
	return nil, thread.Problemf(thread.ProblemNotFound, "There is no profile `%s`.", name).WithRemedy("Choose one of %s.", strings.Join(names, ", "))
}
