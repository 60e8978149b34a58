// Package extras keeps the set-up of the tools that the built-in harness offers only when configured.
package extras

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"reins/backends"
	"reins/backends/native/providers"
	"reins/backends/native/tools"
	"reins/backends/native/tools/documents"
	"reins/backends/native/tools/imagegen"
	"reins/backends/native/tools/websearch"
	"reins/thread"
)

// Config is what a registry needs from around it.
type Config struct {
	SetUp backends.ToolSetUp
	// Update saves a change to the set-up.
	Update    func(change func(*backends.ToolSetUp)) error
	Providers *providers.Registry
	// Data is Reins' own folder, and Index the file in it that holds the documents' text.
	Data, Index string
}

// Registry is safe for concurrent use.
type Registry struct {
	config   Config
	changing sync.Mutex
	setUp    atomic.Pointer[backends.ToolSetUp]
	index    *documents.Index
}

// New checks the set-up. It reads nothing and contacts nobody.
func New(config Config) (*Registry, error) {
	r := &Registry{config: config}
	r.setUp.Store(&config.SetUp)
	r.index = documents.NewIndex(config.Index, config.Data, r.allFolders)
	return r, validate(config.SetUp)
}

// SetUp must not be changed.
func (r *Registry) SetUp() backends.ToolSetUp { return *r.setUp.Load() }

// Overview is what Settings shows.
func (r *Registry) Overview(env []string) backends.ToolOverview {
	return backends.ToolOverview{SetUp: r.SetUp(), SearchKey: r.config.Providers.SearchKeySource(), ReadsPDF: documents.PDFReader(env) != ""}
}

// Tools returns those that are set up for a project, but for the provider's own search. env may hold the providers' keys.
func (r *Registry) Tools(project string, env []string, foresee func() (backends.Foresight, error)) (all []tools.Tool) {
	setUp := r.SetUp()
	if usesEndpoint(setUp.Search) {
		all = append(all, websearch.Tool(r.searchService))
	}
	if setUp.Images.Model != "" {
		all = append(all, imagegen.Tool(setUp.Images, func(ctx context.Context) (imagegen.Service, error) { return r.imageService(ctx, env, setUp.Images) }))
	}
	if folders := r.folders(project); folders != nil {
		all = append(all, documents.Tool(r.index, folders, foresee))
	}
	return all
}

// Readable returns the project's folders of documents, less any that has become a link to elsewhere.
func (r *Registry) Readable(project string) []string {
	return slices.DeleteFunc(r.folders(project), func(folder string) bool { return !documents.InPlace(folder) })
}

func (r *Registry) folders(project string) []string {
	return r.foldersWhere(func(folder backends.DocumentFolder) bool { return folder.Project == "" || folder.Project == project })
}

func (r *Registry) allFolders() []string {
	return r.foldersWhere(func(backends.DocumentFolder) bool { return true })
}

func (r *Registry) foldersWhere(wanted func(backends.DocumentFolder) bool) (folders []string) {
	for _, folder := range r.SetUp().Documents {
		if path := filepath.Clean(folder.Path); wanted(folder) && !slices.Contains(folders, path) {
			folders = append(folders, path)
		}
	}
	return folders
}

func usesEndpoint(search backends.SearchSetUp) bool {
	return search.Service == backends.SearchBySearXNG || search.Service == backends.SearchByBrave
}

func (r *Registry) searchService(ctx context.Context) (websearch.Service, error) {
	search := r.SetUp().Search
	if !usesEndpoint(search) {
		return websearch.Service{}, thread.Invalidf("No search service is set up.").WithRemedy("Choose one in Settings, under Tools.")
	}
	service, err := websearch.New(search)
	if err == nil && search.Service == backends.SearchByBrave {
		service.Key, err = r.config.Providers.SearchKey(ctx, service.Address)
	}
	return service, err
}

func (r *Registry) imageService(ctx context.Context, env []string, images backends.ImageSetUp) (service imagegen.Service, err error) {
	if images.Model == "" {
		return service, thread.Invalidf("No image model is set up.").WithRemedy("Choose one in Settings, under Tools.")
	}
	service.Endpoint, service.Model, err = r.config.Providers.ImageEndpoint(ctx, env, images.Model)
	return service, err
}

func validate(setUp backends.ToolSetUp) error {
	return cmp.Or(validateSearch(setUp.Search), validateImages(setUp.Images), validateFolders(setUp.Documents))
}

func validateSearch(search backends.SearchSetUp) (err error) {
	if usesEndpoint(search) {
		_, err = websearch.New(search)
	} else if search.Service != "" && search.Service != backends.SearchByProvider {
		err = thread.Invalidf("There is no search service `%s`.", search.Service).WithRemedy("Use `provider`, `searxng` or `brave`.")
	}
	return err
}

func validateImages(images backends.ImageSetUp) error {
	if provider, id, _ := strings.Cut(images.Model, "/"); images.Model != "" && (provider == "" || id == "") {
		return thread.Invalidf("`%s` does not name an image model.", images.Model).WithRemedy("Write it as `provider/model`.")
	} else if images.Price < 0 {
		return thread.Invalidf("The price of an image is negative.")
	}
	return nil
}

func validateFolders(folders []backends.DocumentFolder) error {
	for _, folder := range folders {
		if !filepath.IsAbs(folder.Path) {
			return thread.Invalidf("The folder of documents `%s` is not a full path.", folder.Path).WithRemedy("Start it at the root.")
		}
	}
	return nil
}
