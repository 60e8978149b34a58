package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestWhatIsTooLargeIsRefusedAndTheThreadGoesOn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	th := r.NewThread(r.AddProject(r.Project), builtIn)
	refused := func(cause string, err error) {
		t.Helper()
		r.WantIn("the refusal", fmt.Sprint(err), cause)
	}
	send := func(params api.SendParams) error {
		params.Thread = th.ID
		_, err := rig.Try(r, api.ThreadSend, params)
		return err
	}
	long := strings.Repeat("x", thread.LongestMessage+1)
	command := r.Command("run", "--thread", th.ID, "-")
	command.Stdin = strings.NewReader(long)
	expect(t, r.Start(command)(), 1, "longer than 8 MB")
	refused("longer than 8 MB", send(api.SendParams{Text: long}))
	r.Must(thread.Message{Text: long[1:]}.Check())

	t.Log("a call is read up to its limit, and the socket outlasts a longer one")
	refused("more than the 64 MB", send(api.SendParams{Text: strings.Repeat("x", thread.LargestCall)}))
	refused("longer than 8 MB", send(api.SendParams{Text: strings.Repeat("\x01", thread.LongestMessage+1)}))

	attachments := make([]string, thread.MostAttachments+1)
	for i := range attachments {
		attachments[i] = r.Upload("note", []byte("A note"))
	}
	refused("more than 100 attachments", send(api.SendParams{Attachments: attachments}))

	padded := func(size int) api.ShellParams {
		return api.ShellParams{Thread: th.ID, Command: ": " + strings.Repeat("x", size-2)}
	}
	_, err := rig.Try(r, api.ThreadShell, padded(thread.LongestCommand+1))
	refused("longer than 100 KB", err)

	sparse := filepath.Join(r.Root, "export.json")
	r.Must(os.WriteFile(sparse, nil, 0o600))
	r.Must(os.Truncate(sparse, thread.LargestImport+1))
	expect(t, r.Run("import", sparse), 1, "larger than 4 GB")

	attachments[1] = r.Upload("largest", make([]byte, thread.LargestAttachment))
	th.SendWith(api.SendParams{Text: r.Model.Script(model.Step{Say: "Got them."}), Attachments: attachments[1:]})
	rig.Equal(r, "the attachments", len(rig.Only(r, "message", th.Finish(thread.TurnCompleted).Of(thread.ItemUser)).Attachments), thread.MostAttachments)
	rig.Call(r, api.ThreadShell, padded(thread.LongestCommand))
	th.Until("the longest command to succeed", func(v rig.View) bool { return len(v.Calls()) == 1 && v.Calls()[0].Outcome == thread.OutcomeOK })
}
