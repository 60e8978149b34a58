package providers

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/zalando/go-keyring"

	"reins/backends"
	"reins/thread"
)

func run(t *testing.T, command *exec.Cmd) {
	must(t, command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
}

// startBus makes a session bus of the test's own the process's. It activates no service.
func startBus(t *testing.T, dir string) string {
	config := filepath.Join(dir, "bus.conf")
	must(t, os.WriteFile(config, []byte(`<busconfig><type>session</type><listen>unix:dir=`+dir+`</listen>
		<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600))
	daemon := exec.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	output, err := daemon.StdoutPipe()
	must(t, err)
	run(t, daemon)
	address, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
	return strings.TrimSpace(address)
}

func TestKeyring(t *testing.T) {
	dir, draft := t.TempDir(), backends.ProviderDraft{Config: backends.Provider{Name: "p", Kind: openAI}, Key: key}
	address := startBus(t, dir)
	inFile := func(r *Registry) bool {
		text, err := os.ReadFile(r.config.KeysFile)
		must(t, err)
		return strings.Contains(string(text), key)
	}
	wantKey := func(r *Registry, want string) {
		t.Helper()
		if got, err := endpointOf(t, r, "p"); got.Key != want {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	r := open(t, `{}`)
	if must(t, r.Save(t.Context(), draft)); !inFile(r) {
		t.Error("with no Secret Service on the bus, the key is not in the file")
	}

	bus, err := dbus.SessionBus()
	must(t, err)
	t.Cleanup(func() { _ = bus.Close() })
	started := make(chan *dbus.Signal, 8)
	bus.Signal(started)
	must(t, bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, "org.freedesktop.secrets")))
	service := exec.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	service.Env, service.Stdin = []string{"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, "DBUS_SESSION_BUS_ADDRESS=" + address}, strings.NewReader("password")
	run(t, service)
	select {
	case <-started:
	case <-time.After(time.Minute):
		t.Fatal("gnome-keyring-daemon did not start")
	}

	if must(t, r.Save(t.Context(), draft)); inFile(r) {
		t.Error("the key is still in the file")
	}
	otherFolder := open(t, `{}`)
	must(t, otherFolder.Save(t.Context(), backends.ProviderDraft{Config: draft.Config, Key: "another-made-up-key"}))
	wantKey(restart(t, r), key)
	wantKey(restart(t, otherFolder), "another-made-up-key")

	entry := otherFolder.vault.entries["p"].Keyring
	must(t, otherFolder.Remove(t.Context(), "p"))
	if _, err := keyring.Get(keyringService, entry); !errors.Is(err, keyring.ErrNotFound) {
		t.Errorf("after its provider was removed, the key's entry gives %v", err)
	}

	r = restart(t, r)
	r.vault.ring.patience = 20 * time.Millisecond
	must(t, service.Process.Signal(syscall.SIGSTOP))
	_, err = endpointOf(t, r, "p")
	wantProblem(t, err, thread.ProblemSignedOut, "does not answer")
	wantProblem(t, r.Save(t.Context(), backends.ProviderDraft{Config: draft.Config, Key: "too-late-made-up-key"}), thread.ProblemHung, "nothing was saved")
	must(t, service.Process.Signal(syscall.SIGCONT))
	r.vault.ring.patience = 0
	wantKey(r, key)

	login := []dbus.ObjectPath{"/org/freedesktop/secrets/collection/login"}
	must(t, bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets").Call("org.freedesktop.Secret.Service.Lock", 0, login).Err)
	r = restart(t, r)
	r.vault.ring.patience = 200 * time.Millisecond
	_, err = endpointOf(t, r, "p")
	wantProblem(t, err, thread.ProblemSignedOut, "Unlock the keyring")
}
