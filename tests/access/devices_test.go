package access

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/app/config"
	"reins/store"
	"reins/tests/rig"
	"reins/thread"
)

func tlsIn(dir string) map[string]any {
	return map[string]any{"listen": "127.0.0.1:0", "tlsCert": filepath.Join(dir, "cert.pem"), "tlsKey": filepath.Join(dir, "key.pem")}
}

func reachOf(r *rig.Rig) api.Reach { return rig.Call(r, api.DevicesList, api.None{}).Reach }

func startWithTLS(t *testing.T) visitor {
	t.Parallel()
	r := rig.New(t)
	files, trust := certify(r, tomorrow())
	r.WriteFiles(r.Root, files)
	r.Must(r.Stage.Configure(map[string]any{"remote": tlsIn(r.Root)}))
	r.Serve()
	return visitor{r, reachOf(r).URL, trust}
}

func TestALinkPairsOneDevice(t *testing.T) {
	v := startWithTLS(t)
	r := v.Rig
	link, cancelled := rig.Call(r, api.DeviceLink, api.None{}), rig.Call(r, api.DeviceLink, api.None{})
	rig.Call(r, api.DeviceCancelLink, api.DeviceRef{Device: cancelled.Device})
	r.WantIn("a cancelled link", v.redeem(cancelled, "Phone").body, "cancelled")
	r.WantIn("a link cut short", v.redeem(api.PairingLink{URL: link.URL[:len(link.URL)-1]}, "Phone").body, "mistyped")
	r.WantIn("no name", v.redeem(link, " \n").body, "name has 1 to 60")
	var paired api.PairReply
	r.Must(json.Unmarshal([]byte(v.redeem(link, " My\x1b phone ").body), &paired))
	r.WantIn("a used link", v.redeem(link, "Other").body, "already been used")
	rig.Equal(r, "the name", rig.Only(r, "devices", rig.Call(r, api.DevicesList, api.None{}).Devices).Name, "My phone")
	rig.Call(r, api.DeviceRename, api.DeviceRenameParams{Device: link.Device, Name: "Tablet"})

	r.Restart()
	v.url = reachOf(r).URL
	rig.Equal(r, "its token after a restart", v.ask("GET", api.CheckPath, "", bearer(paired.Token)).status, 204)
	rig.Equal(r, "its token on loopback", ask(r, "GET", api.CheckPath, "", bearer(paired.Token)).status, 401)
	files, _ := filepath.Glob(filepath.Join(r.ReinsHome, "reins.db*"))
	r.Want("a database", len(files) > 0)
	for _, file := range files {
		r.Want("no token in "+file, !strings.Contains(r.ReadFile(file), paired.Token))
	}
	r.WantIn("the list", r.Run("devices").Stdout, "Tablet")
	rig.Equal(r, "revoking", r.Run("devices", "revoke", link.Device).Code, 0)
	r.WantIn("its token now", v.ask("GET", api.CheckPath, "", bearer(paired.Token)).body, "revoked")
	r.WantIn("revoking again", r.Run("devices", "revoke", link.Device).Stderr, "no paired device")
}

func TestRevokingEndsEverythingOfOneDevice(t *testing.T) {
	v := startWithTLS(t)
	r, phone, other := v.Rig, v.pair("Phone"), v.pair("Other")
	attachment := api.AttachmentsPath + "/" + r.Upload("a.txt", []byte("text"))
	offer := func() string {
		download, _ := call(phone, api.HistoryExport, store.CallFilter{})
		return download.Path
	}
	rig.Equal(r, "an attachment", v.ask("GET", attachment, "", bearer(phone.token)).body, "text")
	rig.Equal(r, "a download", v.ask("GET", offer(), "").status, 200)
	rig.Equal(r, "this machine's download", v.ask("GET", rig.Call(r, api.HistoryExport, store.CallFilter{}).Path, "").status, 404)
	waiting := offer()

	rig.Call(r, api.DeviceRevoke, api.DeviceRef{Device: phone.id})
	_, _, err := phone.socket.ReadMessage()
	r.Want("a closed socket", err != nil && !os.IsTimeout(err))
	for _, got := range []reply{
		v.ask("GET", waiting, ""), v.ask("GET", attachment, "", bearer(phone.token)),
		v.ask("POST", api.AttachmentsPath+"?name=b", "b", bearer(phone.token)), v.ask("GET", api.SocketPath, "", handshake(phone.token)),
	} {
		rig.Equal(r, "the status", got.status, 401)
		r.WantIn("the reason", got.body, "revoked")
	}
	_, problem := call(other, api.AppPing, api.None{})
	r.Want("the other device to go on", problem == nil)
	rig.Equal(r, "who is connected", rig.Call(r, api.DevicesList, api.None{}).Connected, []string{other.id})
}

func TestOnlyTheUserAtThisMachineDecidesWhoConnects(t *testing.T) {
	v := startWithTLS(t)
	r, phone, other := v.Rig, v.pair("Phone"), v.pair("Other")
	r.Must(os.Symlink(r.ReinsHome, filepath.Join(r.Project, "data")))
	th := r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "native"})
	agent := r.DialFrom(th.ID)
	for _, name := range []string{"app.ticket", "app.stop", "devices.listen", "device.link", "device.cancelLink", "device.rename", "device.revoke", "file.edit"} {
		method, params := api.Method[api.DeviceRenameParams, json.RawMessage](name), api.DeviceRenameParams{Device: other.id, Name: "Mine"}
		_, problem := call(phone, method, params)
		r.Want("a device to be refused "+name, problem != nil && problem.Code == thread.ProblemForbidden)
		_, err := client.Call(r.Context(), agent, method, params)
		r.Want("an agent to be refused "+name, thread.IsProblem(err, thread.ProblemForbidden))
	}
	_, problem := call(phone, api.FileRead, api.FileRef{Thread: th.ID, Path: "data/token"})
	r.Want("the token's file to be closed", problem != nil && problem.Code == thread.ProblemForbidden)
	token := api.ChangedFile{Path: "data/token", New: api.FileSide{Mode: "100644"}}
	_, problem = call(phone, api.ChangesFile, api.ChangedFileRef{Thread: th.ID, Scope: api.ScopeUncommitted, File: token})
	r.Want("its diff to be closed", problem != nil && problem.Code == thread.ProblemForbidden)
	_, problem = call(phone, api.RewindPreview, api.RewindParams{Thread: th.ID, Revert: &api.Revert{Scope: api.ScopeUncommitted, File: token}})
	r.Want("its revert to be closed", problem != nil && problem.Code == thread.ProblemForbidden)
	list, _ := call(phone, api.DevicesList, api.None{})
	rig.Equal(r, "whom a device sees", rig.Only(r, "devices", list.Devices).ID, phone.id)
	for _, args := range [][]string{{"pair"}, {"devices"}, {"devices", "revoke", phone.id}} {
		command := r.Command(args...)
		command.Env = append([]string{"REINS_SERVER=" + config.Home(r.ReinsHome).Mark(), "REINS_THREAD=" + th.ID}, command.Env...)
		r.WantIn("an agent's command", r.Start(command)().Stderr, "an agent started cannot")
	}
}
