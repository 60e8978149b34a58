package access

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/rig"
)

const secret = "quince-marzipan"

// outside is a folder beside the project that no path or name may reach. The project has links to it.
type outside struct {
	*rig.Rig
	dir string
}

func newOutside(t *testing.T) outside {
	t.Parallel()
	r := rig.Start(t)
	o := outside{r, filepath.Join(r.Home, "outside")}
	r.WriteFiles(o.dir, map[string]string{"private": secret, "private.md": secret, secret: ""})
	r.Must(os.Symlink(o.dir, filepath.Join(r.Project, "folder")))
	r.Must(os.Symlink("../outside/private", filepath.Join(r.Project, "link")))
	return o
}

func (o outside) fromAnywhere() string { return strings.Repeat("../", 12) + o.dir[1:] }

// escapes are the spellings of ways out, from the project and from anywhere in the data folder.
func (o outside) escapes() []string {
	top := o.fromAnywhere()
	return []string{
		"../outside/private", "folder/private", "folder/../outside/private", "folder/new", "link", `..\outside\private`, ":(top)../outside/private",
		o.dir, o.dir + "/private", top, top + "/private", top + "/new", "--output=" + o.dir + "/new",
	}
}

func (o outside) wantUntouched(after string) {
	var found []string
	entries, _ := os.ReadDir(o.dir) // A folder that is gone has none.
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(o.dir, entry.Name())) // A folder shows by its name.
		found = append(found, entry.Name()+"="+string(content))
	}
	if !slices.Equal(found, []string{"private=" + secret, "private.md=" + secret, secret + "="}) {
		o.Must(fmt.Errorf("after %s the folder outside holds %q", after, found))
	}
}

// try makes a call, which may succeed or fail, but must neither tell of the folder outside nor change it.
func (o outside) try(method string, params any) {
	result, err := rig.Try(o.Rig, api.Method[any, json.RawMessage](method), params)
	call, reply := method+" "+rig.JSON(params), string(result)+rig.JSON(err)
	o.Want("nothing from outside in the reply to "+call, !strings.Contains(reply, secret) && !strings.Contains(reply, `"workspace":"`+o.dir))
	o.wantUntouched(call)
}
