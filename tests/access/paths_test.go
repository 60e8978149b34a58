package access

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

// attempts call a method with a path in each place that takes one.
func attempts(th thread.Thread, path string) map[string][]any {
	id, text := th.ID, new("text")
	onDisk := api.FileSide{Mode: "100644"}
	var diffs, reverts, rewinds []any
	for _, file := range []api.ChangedFile{{Path: path, New: onDisk}, {Path: "notes.txt", OldPath: path, New: onDisk}, {Path: "notes.txt", Old: api.FileSide{Mode: "100644", Blob: path}, New: onDisk}} {
		for _, scope := range []api.ChangeScope{api.ScopeUncommitted, api.ScopeTurn} {
			revert := api.Revert{Scope: scope, File: file}
			diffs = append(diffs, api.ChangedFileRef{Thread: id, Scope: scope, File: file})
			reverts, rewinds = append(reverts, api.RevertParams{Thread: id, Revert: revert}), append(rewinds, api.RewindParams{Thread: id, Revert: &revert})
		}
	}
	rewinds = append(rewinds, api.RewindParams{Thread: id, BeforeTurn: 1, KeepConversation: true, Leave: []string{path}, TakeOld: []string{path}})
	commits := []any{api.CommitParams{Thread: id, Paths: []string{path}, Message: "A"}, api.CommitParams{Thread: id, Paths: []string{"notes.txt"}, Message: "A", NewBranch: path}}
	create := api.CreateParams{Project: th.Project, Settings: th.Settings, Folder: path}
	based := create
	based.Worktree = &api.NewWorktree{Base: path}
	return map[string][]any{
		string(api.FileRead): {api.FileRef{Thread: id, Path: path}}, string(api.FileEdit): {api.FileRef{Thread: id, Path: path}},
		string(api.ChangesFile): diffs, string(api.ChangesRevert): reverts, string(api.RewindPreview): rewinds, string(api.RewindApply): rewinds,
		string(api.ChangesList):  {api.ChangesParams{Thread: id, Scope: api.ScopeBranch, Base: path}},
		string(api.ProjectFiles): {api.FilesParams{Project: th.Project, Query: path}, api.FilesParams{Project: th.Project, Query: "quince"}},
		string(api.ShipCommit):   commits, string(api.ShipDraftCommit): commits[:1],
		string(api.ShipDraftPullRequest): {api.PullRequestParams{Thread: id, Base: path}},
		string(api.ShipOpenPullRequest):  {api.PullRequestParams{Thread: id, Base: path, Title: "A"}},
		string(api.ThreadCreate):         {create, based},
		string(api.WorktreeRelease):      {api.WorktreeRef{Root: path}}, string(api.WorktreeRemove): {api.RemoveWorktreeParams{Root: path}},
		string(api.MemorySave):  {api.MemorySaveParams{Change: api.TextChange{Name: path, Text: text}}, api.MemorySaveParams{Project: path, Change: api.TextChange{Name: "new", Text: text}}},
		string(api.ProfileSave): {api.TextChange{Name: path, Text: text}, api.TextChange{Name: path}},
		string(api.ThreadSend):  {api.SendParams{Thread: id, Attachments: []string{path}}},
		string(api.RaceStart):   {api.RaceParams{Project: th.Project, Text: "A", Entrants: []thread.Settings{th.Settings, th.Settings}, Attachments: []string{path}}},
	}
}

// unconfined are the methods whose paths are the user's own choice of any place, or whose names are never part of a path.
var unconfined = []string{
	string(api.ProjectAdd), string(api.ProjectRelink), string(api.ProjectUpdate), string(api.FoldersList), string(api.AgentSave),
	string(api.ToolsAddFolder), string(api.ToolsRemoveFolder), string(api.MCPSave), string(api.MCPRemove), string(api.MCPTest),
	string(api.DeviceRename), string(api.ScheduleSave), string(api.ActionSave), string(api.ProviderSave), string(api.ProviderTest),
	string(api.HistoryList), string(api.HistorySummary), string(api.HistoryExport), string(api.RulesSave), string(api.DraftSave),
	string(api.TerminalOpen),
}

var pathField = regexp.MustCompile(`Path|Name|Folder|Dir|File$|Root|Base$|Branch|Attachments`)

func takesAPath(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return takesAPath(t.Elem())
	case reflect.Struct:
		return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return pathField.MatchString(f.Name) || takesAPath(f.Type) })
	}
	return false
}

func TestEveryMethodThatTakesAPathIsTried(t *testing.T) {
	tried := attempts(thread.Thread{}, "")
	for _, method := range api.Signatures {
		if takesAPath(method.Params) && tried[method.Name] == nil && !slices.Contains(unconfined, method.Name) {
			t.Errorf("%s takes a path or a name: add it to attempts", method.Name)
		}
	}
}

func TestNoPathOrNameLeadsOutOfItsFolder(t *testing.T) {
	o := newOutside(t)
	r := o.Rig
	editor := filepath.Join(r.Root, "editor")
	r.Must(os.WriteFile(editor, []byte("#!/bin/sh\ntouch ~/outside/edited\n"), 0o700))
	rig.Call(r, api.EditorSet, api.Editor{Command: editor})
	th := r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "native", Mode: thread.ModeFull})
	th.Complete(r.Model.Script(model.Step{Shell: "echo more >>notes.txt"}, model.Step{Say: "Done."}))
	for _, path := range o.escapes() {
		for name, calls := range attempts(th.View.Thread, path) {
			for _, params := range calls {
				o.try(name, params)
			}
		}
	}
	r.Want("no secret to reach a model", !strings.Contains(rig.JSON(r.Model.Requests("")), secret))

	named := rig.Call(r, api.ThreadCreate, api.CreateParams{Project: th.View.Thread.Project, Settings: th.View.Thread.Settings, Worktree: &api.NewWorktree{Name: o.fromAnywhere()}})
	r.Want("a worktree in the data folder, and a plain branch", strings.HasPrefix(named.Workspace, r.ReinsHome) && !strings.Contains(named.Worktree.Branch, ".."))
	rig.Call(r, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: new(`../..\up/.x`)})
	name := rig.Call(r, api.ThreadExport, api.ExportParams{Thread: th.ID, Format: "md"}).Name
	r.Want("an export with a plain name, not "+name, !strings.ContainsAny(name, `/\`) && name[0] != '.')
}

func TestNoIDIsTakenForAPath(t *testing.T) {
	o := newOutside(t)
	r, isID := o.Rig, regexp.MustCompile(`^(Project|Thread|Owner|Agent|Race|Schedule|Terminal|Device)$`)
	r.WriteFiles(r.ReinsHome, map[string]string{"memory/user/facts.md": "Likes tabs."})
	for _, method := range api.Signatures {
		if method.Params.Kind() != reflect.Struct {
			continue
		}
		for _, id := range []string{o.fromAnywhere(), "..", ""} {
			params, named := reflect.New(method.Params).Elem(), false
			for _, field := range reflect.VisibleFields(method.Params) {
				if isID.MatchString(field.Name) && field.Type.Kind() == reflect.String {
					params.FieldByIndex(field.Index).SetString(id)
					named = true
				}
			}
			if named {
				o.try(method.Name, params.Interface())
			}
		}
	}
	rig.Equal(r, "the user's memory", r.ReadFile(r.ReinsHome, "memory/user/facts.md"), "Likes tabs.")
}

func TestNoAddressOrUploadLeadsOutOfItsFolder(t *testing.T) {
	o := newOutside(t)
	r, token := o.Rig, bearer(o.Address.Token)
	for _, path := range append(o.escapes(), "../token", "../../token") {
		for _, prefix := range []string{"", "/assets", api.AttachmentsPath, api.DownloadsPath} {
			for _, spelled := range []string{(&url.URL{Path: path}).EscapedPath(), strings.ReplaceAll(url.PathEscape(path), ".", "%2e")} {
				got := ask(r, "GET", prefix+"/"+spelled, "", token)
				r.Want("nothing at "+prefix+"/"+spelled, got.status >= 300 && !strings.Contains(got.body, secret))
			}
		}
		var kept thread.Attachment
		r.Must(json.Unmarshal([]byte(ask(r, "POST", api.AttachmentsPath+"?name="+url.QueryEscape(path), "text", token).body), &kept))
		rig.Equal(r, "where "+path+" is kept", filepath.Dir(kept.Path), filepath.Join(r.ReinsHome, "attachments", kept.ID))

		export := `{"format":"reins-thread","version":1,"thread":{"id":` + rig.JSON(path) + `,"folder":` + rig.JSON(r.Project) + `,"settings":{"backend":"native"}},"turns":[],"items":[],"attachments":[]}`
		if path != "link" {
			r.WantIn("an import with the id "+path, ask(r, "POST", api.ImportsPath, export, token).body, "`id` is missing or is not one")
		}
	}
	o.wantUntouched("all requests")
}
